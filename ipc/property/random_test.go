package property

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/style"
)

// samples returns every name and value that the other tests write.
func samples() (pairs [][2]string) {
	all := slices.Concat(slices.Sorted(maps.Keys(equivalents)), slices.Sorted(maps.Keys(mistakes)), []string{compoundCSS})
	for declaration := range strings.SplitSeq(strings.Join(all, ";"), ";") {
		name, value, _ := strings.Cut(declaration, ":")
		pairs = append(pairs, [2]string{name, value})
	}
	return pairs
}

var (
	notFinite = regexp.MustCompile(`:[+-]?(NaN|Inf)\b`)
	inEms     = fmt.Sprintf("Unit:%d}", style.UnitEm)
)

// checkComputed asserts what the engine relies on, under a parent whose ems overflow.
func checkComputed(t *testing.T, d Declared, from any) {
	t.Helper()
	parent := style.Default()
	parent.Text.Font.Size = maxFontSize
	s := Compute(d, allStates, &parent)
	s.Text.Font.LineHeight.Unit = style.UnitPx
	if text := fmt.Sprintf("%+v", s); notFinite.MatchString(text) || strings.Contains(text, inEms) {
		t.Fatalf("%q computes to %s", from, text)
	}
}

// sendAndReceive passes declarations through the wire form.
func sendAndReceive(t *testing.T, sent []Declaration) (received []Declaration) {
	t.Helper()
	var wire []byte
	for _, d := range sent {
		wire = AppendDeclaration(wire, d)
	}
	for len(wire) > 0 {
		d, rest, err := ReadDeclaration(wire)
		if err != nil {
			t.Fatal(err)
		}
		received, wire = append(received, d), rest
	}
	if !slices.Equal(sent, received) {
		t.Fatalf("sent %v, received %v", sent, received)
	}
	return received
}

func TestWhateverParsesIsValidAndCanonical(t *testing.T) {
	random, pairs := rand.New(rand.NewPCG(1, 2)), samples()
	names := slices.Concat(slices.Sorted(maps.Keys(byName)), slices.Sorted(maps.Keys(shorthands)))
	scraps := strings.Fields(`( ) [ ] " ' , / - 0 1e38em -1 . % # () "" [] auto none span to é \ ;`)
	accepted := 0
	for range 30000 {
		pair, other := pairs[random.IntN(len(pairs))], pairs[random.IntN(len(pairs))][1]
		name, value := pair[0], pair[1]
		if random.IntN(3) == 0 {
			name = names[random.IntN(len(names))]
		}
		for range random.IntN(3) {
			at := random.IntN(len(value) + 1)
			insert := []string{"", " ", scraps[random.IntN(len(scraps))], other}[random.IntN(4)]
			value = value[:at] + insert + value[min(at+random.IntN(6), len(value)):]
		}
		declarations, err := Parse(name, value)
		if err != nil {
			continue
		}
		accepted++
		d := with(t, Declared{}, sendAndReceive(t, declarations)...)
		slices.SortFunc(declarations, func(a, b Declaration) int { return a.rank() - b.rank() })
		if got := d.ChangesFrom(Declared{}); !slices.Equal(got, declarations) {
			t.Fatalf("%s: %q parses to %v but is kept as %v", name, value, declarations, got)
		}
		checkComputed(t, d, name+":"+value)
	}
	if accepted < 3000 {
		t.Errorf("only %d values were accepted", accepted)
	}
}

func TestRandomBytesAreRefusedOrSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	accepted := 0
	for range 40000 {
		wire := []byte{byte(random.IntN(len(table) + 2)), byte(1 << random.IntN(5) >> 1), byte(3 + random.IntN(8))}
		for range random.IntN(14) {
			wire = append(wire, []byte{0, 1, 3, 0x7f, 0x80, 0xff, byte(random.Uint32())}[random.IntN(7)])
		}
		declaration, rest, err := ReadDeclaration(wire)
		if err != nil {
			continue
		}
		if _, _, err := ReadDeclaration(wire[:len(wire)-len(rest)-1]); err == nil {
			t.Fatalf("%x is read without its last byte", wire)
		}
		if d, err := (Declared{}).With(sendAndReceive(t, []Declaration{declaration})); err == nil {
			accepted++
			checkComputed(t, d, wire)
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d declarations were accepted", accepted)
	}
}

func TestChangesLeadFromAnySetToAnyOther(t *testing.T) {
	random, pairs := rand.New(rand.NewPCG(5, 6)), samples()
	var previous Declared
	for range 1000 {
		var next Declared
		for range random.IntN(12) {
			pair := pairs[random.IntN(len(pairs))]
			declarations, _ := Parse(pair[0], pair[1]) // a mistake adds nothing
			for _, d := range declarations {
				d.State = style.State(1 << random.IntN(3) >> 1)
				next = with(t, next, d)
			}
		}
		got := with(t, previous, next.ChangesFrom(previous)...)
		if !reflect.DeepEqual(got, next) || got.ChangesFrom(next) != nil {
			t.Fatalf("got %v, want %v", got, next)
		}
		previous = next
	}
}
