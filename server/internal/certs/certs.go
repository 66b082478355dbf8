// Package certs serves a TLS certificate from files that are renewed while the server runs.
package certs

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
)

// Pair is a certificate chain and its key.
type Pair struct {
	certFile, keyFile string
	current           atomic.Pointer[tls.Certificate]
	seen              []byte // both files as last read, usable or not
}

// Load reads a pair of PEM files.
func Load(certFile, keyFile string) (*Pair, error) {
	p := &Pair{certFile: certFile, keyFile: keyFile}
	_, err := p.Reload()
	return p, err
}

// Reload takes up the files if they changed. Halfway through a renewal they do not match;
// that is reported once, and the earlier certificate stays. It is for one goroutine.
func (p *Pair) Reload() (changed bool, err error) {
	cert, certErr := os.ReadFile(p.certFile)
	key, keyErr := os.ReadFile(p.keyFile)
	both := slices.Concat(cert, []byte{0}, key)
	if slices.Equal(both, p.seen) {
		return false, nil
	}
	p.seen = both
	if err := cmp.Or(certErr, keyErr); err != nil {
		return false, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return false, fmt.Errorf("%s and %s are not a PEM certificate and its key (%w)", p.certFile, p.keyFile, err)
	}
	p.current.Store(&pair)
	return true, nil
}

// Config always offers the newest certificate. It leaves out HTTP/2, which cannot carry our WebSockets.
func (p *Pair) Config() *tls.Config {
	return &tls.Config{
		NextProtos:     []string{"http/1.1"},
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return p.current.Load(), nil },
	}
}

// Name returns a host name that the certificate is good for, or "" if it has only wildcards and addresses.
func (p *Pair) Name() string {
	for _, name := range p.current.Load().Leaf.DNSNames {
		if !strings.HasPrefix(name, "*") {
			return name
		}
	}
	return ""
}
