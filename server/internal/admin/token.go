package admin

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"tankarena/shared/textfile"
)

const tokenFile = "admin-token"

// ReadToken returns the token that is kept in a state folder.
func ReadToken(stateDir string) (string, error) {
	path := filepath.Join(stateDir, tokenFile)
	data, err := textfile.Read(path)
	token := strings.TrimSpace(string(data))
	if err == nil && token == "" {
		err = fmt.Errorf("%s is empty", path)
	}
	return token, err
}

// EnsureToken is ReadToken, except that it first makes a random token, for this user's eyes only, if there is none.
func EnsureToken(stateDir string) (string, error) {
	if token, err := ReadToken(stateDir); !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	if err := os.MkdirAll(stateDir, 0o700); err != nil {
		return "", err
	}
	token := rand.Text()
	return token, atomic.WriteFile(filepath.Join(stateDir, tokenFile), strings.NewReader(token+"\n"))
}
