package main

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"strings"
	"sync"
	"time"
)

// HTTPS is the flags that say where encryption ends: here, or at a proxy.
type HTTPS struct {
	TLSCert      string   `name:"tls-cert" and:"tls" placeholder:"FILE" help:"Serve HTTPS with this certificate chain, in PEM."`
	TLSKey       string   `name:"tls-key" and:"tls" placeholder:"FILE" help:"Its private key."`
	TrustedProxy []string `placeholder:"ADDRESS" help:"Believe the X-Forwarded headers from these addresses or networks."`
}

func (h HTTPS) proxies() (networks []netip.Prefix, err error) {
	for _, typed := range h.TrustedProxy {
		typed = strings.TrimSpace(typed)
		network, err := netip.ParsePrefix(typed)
		if address, notOne := netip.ParseAddr(typed); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy %s: give an address such as 127.0.0.1, or a network such as 10.0.0.0/24", typed)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

// tlsConfig returns nil for plain HTTP.
func (h HTTPS) tlsConfig() (*tls.Config, error) {
	if h.TLSCert == "" {
		return nil, nil
	}
	c := &certificate{files: [2]string{h.TLSCert, h.TLSKey}}
	if err := c.refresh(); err != nil {
		return nil, fmt.Errorf("--tls-cert %s and --tls-key %s: %w", h.TLSCert, h.TLSKey, err)
	}
	return &tls.Config{GetCertificate: c.get}, nil
}

// certificate follows its files, so that a renewal needs no restart.
type certificate struct {
	files [2]string

	mu       sync.Mutex
	modified [2]time.Time
	loaded   *tls.Certificate
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.refresh(); err != nil {
		slog.Warn("the new certificate cannot be read, so the old one stays", "error", err)
	}
	return c.loaded, nil
}

func (c *certificate) refresh() error {
	var modified [2]time.Time
	for i, name := range c.files {
		if info, err := os.Stat(name); err == nil {
			modified[i] = info.ModTime()
		}
	}
	if c.loaded != nil && modified == c.modified {
		return nil
	}
	c.modified = modified
	pair, err := tls.LoadX509KeyPair(c.files[0], c.files[1])
	if err == nil {
		c.loaded = &pair
	}
	return err
}
