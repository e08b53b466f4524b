package main

import (
	"bytes"
	"context"
	"errors"
	"io"
)

// source is where a log comes from.
type source struct {
	name   string
	reader io.Reader
	size   int64 // when it was opened, or 0 if that is unknown
	// more waits at the end until there may be more, and says whether that is from
	// the start again. It is nil if the end is final.
	more func(context.Context) (restarted bool, err error)
}

// chunk is what one read adds to the log.
type chunk struct {
	lines []line
	// unfinished says that the last line has no end yet, and that the next chunk's first replaces it.
	unfinished bool
	read       int64 // bytes so far
	ended      bool  // there is no more, for now
	err        error
}

// The first read is small, so that the first screen does not wait for a large one.
const firstRead, largestRead = 16 << 10, 512 << 10

// read sends chunks until the source or ctx ends, and then closes the channel.
func (s source) read(ctx context.Context, chunks chan<- chunk) {
	defer close(chunks)
	var (
		lines  splitter
		total  int64
		buffer = make([]byte, firstRead)
	)
	send := func(c chunk) {
		c.read = total
		select {
		case chunks <- c:
		case <-ctx.Done():
		}
	}
	for ctx.Err() == nil {
		n, err := s.reader.Read(buffer)
		if total == 0 && n > 0 {
			if foreign := checkFormat(buffer[:n]); foreign != nil {
				n, err = 0, foreign
			}
		}
		if total += int64(n); n > 0 {
			send(lines.split(buffer[:n]))
		}
		if n == len(buffer) && n < largestRead {
			buffer = make([]byte, 2*n)
		}
		if errors.Is(err, io.EOF) {
			if send(chunk{ended: true}); s.more == nil {
				return
			}
			var restarted bool
			if restarted, err = s.more(ctx); restarted {
				send(lines.restart())
			}
		}
		if err != nil {
			send(chunk{ended: true, err: err})
			return
		}
	}
}

// checkFormat knows by their first bytes the logs that are not UTF-8 text.
func checkFormat(start []byte) error {
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return errors.New("this is compressed: pipe it through zcat")
	case bytes.HasPrefix(start, []byte("\xff\xfe")), bytes.HasPrefix(start, []byte("\xfe\xff")):
		return errors.New("this is UTF-16: pipe it through iconv -f utf-16 -t utf-8")
	}
	return nil
}
