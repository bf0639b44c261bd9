package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/ogive/ogive/api"
	"github.com/ogive/ogive/school"
)

// Listening is the flag that says where a server listens.
type Listening struct {
	Addr string `default:"127.0.0.1:8080" help:"The address to listen on."`
}

type serveCommand struct {
	Listening
	Storage
}

func (cmd serveCommand) Run(ctx context.Context, c console) error {
	return cmd.withSchool(ctx, func(s *school.School) error {
		listener, err := cmd.listen(ctx)
		if err != nil {
			return err
		}
		defer listener.Close()
		token, err := s.Access.NewSetupToken(ctx)
		if err != nil {
			return err
		}
		address, _ := listener.Addr().(*net.TCPAddr)
		fmt.Fprintf(c.out, "Ogive is running at %s\n", urlOf(address))
		if address.IP.IsLoopback() {
			fmt.Fprintf(c.out, "Only this computer can reach it. To open it to the classroom, add: --addr 0.0.0.0:%d\n", address.Port)
		}
		for _, ip := range classroomAddresses(address.IP) {
			fmt.Fprintf(c.out, "The classroom can reach it at %s\n", urlOf(&net.TCPAddr{IP: ip, Port: address.Port}))
		}
		if token != "" {
			// A fragment is not sent to the server, and so appears in no proxy's log.
			fmt.Fprintf(c.out, "\nSet up the first administrator with this one-time link:\n\n  %s/setup#%s\n\n", urlOf(address), token)
		}
		return serve(ctx, listener, s, api.Options{})
	})
}

func (l Listening) listen(ctx context.Context) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", l.Addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr", err)
	}
	return listener, nil
}

func urlOf(address *net.TCPAddr) string {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

func classroomAddresses(listening net.IP) (ips []net.IP) {
	if !listening.IsUnspecified() {
		return nil
	}
	addresses, _ := net.InterfaceAddrs() // They are only a hint.
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			ips = append(ips, network.IP)
		}
	}
	return ips
}

// serve answers requests and runs jobs until ctx ends, and then lets those under way finish.
func serve(ctx context.Context, listener net.Listener, s *school.School, options api.Options) (err error) {
	stopJobs, err := s.Jobs.Start(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stopJobs()) }()
	timing, stopTiming := context.WithCancel(ctx)
	var clock sync.WaitGroup
	clock.Go(func() { s.Delivery.KeepTime(timing) })
	defer clock.Wait()
	defer stopTiming()
	server := &http.Server{Handler: api.New(s, options), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
		defer cancel()
		return server.Shutdown(grace)
	}
}
