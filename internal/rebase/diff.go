package rebase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// RuneStart returns the last rune boundary of text that is not after offset.
func RuneStart(text string, offset int) int {
	for offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// trimCommon returns the part of old between the runes that both texts begin and end
// with, and what wanted has there.
func trimCommon(old, wanted string) (span, string) {
	start, tail := 0, 0
	for start < min(len(old), len(wanted)) && old[start] == wanted[start] {
		start++
	}
	start = RuneStart(wanted, start)
	for start+tail < min(len(old), len(wanted)) && old[len(old)-1-tail] == wanted[len(wanted)-1-tail] {
		tail++
	}
	for RuneStart(wanted, len(wanted)-tail) != len(wanted)-tail {
		tail--
	}
	return span{start, len(old) - tail}, strings.Clone(wanted[start : len(wanted)-tail])
}

// divide cuts wanted into what each part of an old text has become. What is new
// between two parts goes to the first.
func divide(parts []string, wanted string) []string {
	if len(parts) == 1 {
		return []string{wanted}
	}
	old := strings.Join(parts, "")
	differing, inserted := trimCommon(old, wanted)
	ends, total := make([]int, len(parts)), 0
	for i, part := range parts {
		total += len(part)
		ends[i] = total
	}
	divided := slices.ContainsFunc(ends, func(end int) bool { return differing.start < end && end < differing.end })
	var aligned []int
	if divided {
		aligned = Align(old[differing.start:differing.end], inserted)
	}
	shares, start := make([]string, len(parts)), 0
	for i, end := range ends {
		switch {
		case end >= differing.end:
			end += len(wanted) - len(old)
		case end < differing.start || !divided:
		case aligned == nil:
			end = differing.start + len(inserted)
		default:
			end = differing.start + aligned[end-differing.start]
		}
		shares[i], start = wanted[start:end], end
	}
	return shares
}

// maxAlignment bounds the pairs of runes that are compared, at a form field's worth.
const maxAlignment = 1 << 18

// Align returns, for each byte of old, the offset in wanted that corresponds to it by
// a longest common subsequence. Case does not count, and letters and digits outweigh all
// else, since an app that reformats a field moves the separators between them.
// It returns nil for texts that are too long.
func Align(old, wanted string) []int {
	if (utf8.RuneCountInString(old)+1)*(utf8.RuneCountInString(wanted)+1) > maxAlignment {
		return nil
	}
	a, b := []rune(old), []rune(wanted)
	from, to := []rune(strings.ToLower(old)), []rune(strings.ToLower(wanted))
	// best[i*width+j] is the most that from[i:] and to[j:] have in common.
	width := len(to) + 1
	best := make([]int32, (len(from)+1)*width)
	for i, r := range slices.Backward(from) {
		worth := int32(1)
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			worth += int32(min(len(from), len(to)))
		}
		for j, other := range slices.Backward(to) {
			at := i*width + j
			if best[at] = max(best[at+1], best[at+width]); r == other {
				best[at] = max(best[at], best[at+width+1]+worth)
			}
		}
	}
	offsets := make([]int, len(old))
	j, oldOffset, offset := 0, 0, 0
	for i, r := range from {
		for j < len(to) && r != to[j] && best[i*width+j] == best[i*width+j+1] {
			j, offset = j+1, offset+utf8.RuneLen(b[j])
		}
		for end := oldOffset + utf8.RuneLen(a[i]); oldOffset < end; oldOffset++ {
			offsets[oldOffset] = offset
		}
		if j < len(to) && r == to[j] {
			j, offset = j+1, offset+utf8.RuneLen(b[j])
		}
	}
	return offsets
}
