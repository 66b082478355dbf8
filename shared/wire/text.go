package wire

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
)

// DefaultName is the name of a player who gives none.
const DefaultName = "Player"

// CleanText makes text from the other end safe to draw or print on one line: no control
// characters or reversals of direction, and no longer than two chat lines.
func CleanText(text string) string {
	return cut(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text), 2*MaxChat)
}

// CleanName returns a player's name as it is shown: in the Nickname form of RFC 8266,
// and without characters that cannot be seen.
func CleanName(typed string) (string, error) {
	visible := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, CleanText(typed)))
	if visible == "" {
		return DefaultName, nil
	}
	name, err := precis.Nickname.String(visible)
	if err != nil {
		return "", errors.New("the name holds a character that names cannot have")
	}
	if utf8.RuneCountInString(name) > MaxName {
		return "", fmt.Errorf("the name is over the limit of %d characters", MaxName)
	}
	return name, nil
}

// NameKey returns what two clean names share if they differ only in case or width.
func NameKey(name string) string {
	if key, err := precis.Nickname.CompareKey(name); err == nil {
		return key
	}
	return name
}

// NumberName returns a name with a number after it, still within MaxName.
func NumberName(name string, number int) string {
	suffix := fmt.Sprintf(" %d", number)
	return strings.TrimSpace(cut(name, MaxName-len(suffix))) + suffix
}

var matchName = regexp.MustCompile(fmt.Sprintf(`^[\pL\pN][\pL\pM\pN._-]{0,%d}$`, MaxMatchName-1))

// CheckMatchName accepts the names that are safe in a shell command and a file name.
func CheckMatchName(name string) error {
	if !matchName.MatchString(name) {
		return fmt.Errorf("%q is no match name: use up to %d letters, digits, '-', '_' and '.', starting with a letter or digit",
			cut(name, 2*MaxMatchName), MaxMatchName)
	}
	return nil
}

func cut(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i]
		}
	}
	return text
}
