package dbtest

import (
	"context"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
)

// Cable is a way to a test's PostgreSQL database that the test can break.
type Cable struct {
	// Config reaches the database through the cable.
	Config db.Config
	// Cut closes every connection, and refuses new ones.
	Cut func()
	// Silent, while it is set, loses all that is sent.
	Silent atomic.Bool

	tb                       testing.TB
	address, network, server string
}

// NewCable lays a cable from a port on this computer.
func NewCable(tb testing.TB, to db.Config) *Cable {
	server, err := pgconn.ParseConfig(to.URL)
	require.NoError(tb, err)
	c := &Cable{tb: tb, address: "127.0.0.1:0"}
	c.network, c.server = pgconn.NetworkAddress(server.Host, server.Port)
	c.Mend()
	through, err := url.Parse(to.URL)
	require.NoError(tb, err)
	query := through.Query()
	query.Del("host")
	through.Host, through.RawQuery = c.address, query.Encode()
	c.Config.URL = through.String()
	return c
}

// Mend undoes Cut.
func (c *Cable) Mend() {
	listener, err := net.Listen("tcp", c.address)
	require.NoError(c.tb, err)
	whole, cancel := context.WithCancel(context.Background())
	c.address, c.Cut = listener.Addr().String(), func() { _ = listener.Close(); cancel() }
	c.tb.Cleanup(c.Cut)
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go c.join(whole, near)
		}
	}()
}

func (c *Cable) join(whole context.Context, near net.Conn) {
	defer near.Close()
	far, err := net.Dial(c.network, c.server)
	if err != nil {
		return
	}
	defer far.Close()
	ended, end := context.WithCancel(whole)
	go func() { _, _ = io.Copy(lossy{far, &c.Silent}, near); end() }()
	go func() { _, _ = io.Copy(lossy{near, &c.Silent}, far); end() }()
	<-ended.Done()
}

type lossy struct {
	io.Writer
	silent *atomic.Bool
}

func (l lossy) Write(data []byte) (int, error) {
	if l.silent.Load() {
		return len(data), nil
	}
	return l.Writer.Write(data)
}
