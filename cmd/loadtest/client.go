package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

type object = map[string]any

// client is one person's browser, with a connection of its own.
type client struct {
	base   string
	cookie string
	http   *http.Client
}

func newClient(address string) *client {
	return &client{base: "http://" + address + "/api/v1", http: &http.Client{Timeout: time.Minute, Transport: &http.Transport{}}}
}

// refusal is an answer that sending again would not change.
type refusal struct{ error }

// call sends a request such as "POST /banks". A body of bytes is sent as it is.
func (c *client) call(ctx context.Context, pattern string, body, result any) error {
	method, path, _ := strings.Cut(pattern, " ")
	contentType := "application/octet-stream"
	data, isRaw := body.([]byte)
	if !isRaw && body != nil {
		var err error
		if data, err = json.Marshal(body); err != nil {
			return err
		}
		contentType = "application/json"
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Cookie", c.cookie)
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if data, err = io.ReadAll(response.Body); err != nil {
		return err
	}
	switch {
	case response.StatusCode >= http.StatusInternalServerError:
		return fmt.Errorf("%s: %s", pattern, data)
	case response.StatusCode >= http.StatusBadRequest:
		return refusal{fmt.Errorf("%s: %s", pattern, data)}
	case c.cookie == "" && len(response.Cookies()) > 0:
		c.cookie = response.Cookies()[0].Name + "=" + response.Cookies()[0].Value
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(data, result)
}
