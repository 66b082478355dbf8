package main

import (
	"context"
	"log/slog"
	"time"

	"tankarena/server"
	"tankarena/server/internal/admin"
	"tankarena/server/internal/bans"
	"tankarena/server/internal/certs"
	"tankarena/server/internal/config"
)

const reloadEvery = 2 * time.Second

// files are those that may change under a running server.
type files struct {
	bans        *bans.List
	certificate *certs.Pair // nil without TLS
}

func openFiles(c *config.Config) (f files, err error) {
	if f.bans, err = bans.Open(c.Bans, time.Now); err != nil {
		return f, c.Blame("bans", err)
	}
	if c.TLSCert != "" {
		f.certificate, err = certs.Load(c.TLSCert, c.TLSKey)
	}
	return f, c.Blame("tls-cert", err)
}

// follow takes up changes until the context ends.
func (f files) follow(ctx context.Context, matches server.Matches, log *slog.Logger) {
	for ticks := time.Tick(reloadEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if changed, err := f.bans.Reload(); err != nil {
			log.Error("the earlier bans stay", "error", err)
		} else if changed {
			log.Info("read the bans", "bans", len(f.bans.Active()), "removed", admin.RemoveBanned(matches, f.bans, ""))
		}
		if f.certificate == nil {
			continue
		}
		if changed, err := f.certificate.Reload(); err != nil {
			log.Error("the earlier certificate stays", "error", err)
		} else if changed {
			log.Info("renewed the certificate")
		}
	}
}
