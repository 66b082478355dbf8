package certs

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"path/filepath"
	"testing"

	"tankarena/server/internal/certs/certstest"
)

func handshake(p *Pair, roots *x509.CertPool) error {
	near, far := net.Pipe()
	defer func() { _ = near.Close() }()
	go func() {
		_ = tls.Server(far, p.Config()).Handshake()
		_ = far.Close()
	}()
	return tls.Client(near, &tls.Config{RootCAs: roots, ServerName: "localhost"}).Handshake()
}

func TestRenewal(t *testing.T) {
	dir := t.TempDir()
	cert, key, newKey := filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem"), filepath.Join(dir, "new.pem")
	old := certstest.Write(t, cert, key)
	p, err := Load(cert, key)
	if err != nil || p.Name() != "localhost" {
		t.Fatal(err)
	}

	renewed := certstest.Write(t, cert, newKey)
	if _, err := p.Reload(); err == nil {
		t.Error("a new certificate was taken with the old key")
	}
	if _, err := p.Reload(); err != nil {
		t.Error("the same fault was reported twice")
	}
	if err := handshake(p, old); err != nil {
		t.Errorf("halfway through the renewal: %v", err)
	}

	if err := os.Rename(newKey, key); err != nil {
		t.Fatal(err)
	}
	if changed, err := p.Reload(); !changed || err != nil {
		t.Fatal(changed, err)
	}
	if err := handshake(p, renewed); err != nil {
		t.Errorf("after the renewal: %v", err)
	}
}
