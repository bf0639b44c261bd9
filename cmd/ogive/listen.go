package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"strconv"
)

// Listening is the flag that says where a server listens.
type Listening struct {
	Addr string `default:"127.0.0.1:8080" help:"The address to listen on."`
}

func (l Listening) listen(ctx context.Context) (net.Listener, error) {
	return listenAt(ctx, l.Addr, "--addr")
}

func listenAt(ctx context.Context, address, flag string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return listener, nil
}

func urlOf(scheme string, listening net.Addr) string {
	address, _ := listening.(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	return scheme + "://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

// sayWhoCanReach prints the addresses to give students.
func sayWhoCanReach(out io.Writer, scheme string, listening net.Addr) {
	address, _ := listening.(*net.TCPAddr)
	if address.IP.IsLoopback() {
		fmt.Fprintf(out, "Only this computer can reach it. To open it to the classroom, add: --addr 0.0.0.0:%d\n", address.Port)
	}
	if !address.IP.IsUnspecified() {
		return
	}
	own, _ := net.InterfaceAddrs() // They are only a hint.
	for _, candidate := range own {
		if network, ok := candidate.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			fmt.Fprintf(out, "The classroom can reach it at %s\n", urlOf(scheme, &net.TCPAddr{IP: network.IP, Port: address.Port}))
		}
	}
}
