package admin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"tankarena/shared/wire"
)

// Client calls an admin port.
type Client struct {
	Address string // as the port was told to listen
	Token   string
}

// The token goes to the port and nowhere else: through no proxy, and after no redirect.
var direct = http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	Timeout:       30 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Do runs a command, and returns the server's account of it.
func (c Client) Do(command string, request Request) (string, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return "", err
	}
	reply, err := c.call(http.MethodPost, command, body)
	return strings.TrimSpace(string(reply)), err
}

// Status asks for the status.
func (c Client) Status() (*Status, error) {
	reply, err := c.call(http.MethodGet, "status", nil)
	if err != nil {
		return nil, err
	}
	var status Status
	if json.Unmarshal(reply, &status) != nil {
		return nil, c.stranger()
	}
	return &status, nil
}

func (c Client) call(method, path string, body []byte) ([]byte, error) {
	host, port, _ := net.SplitHostPort(c.Address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	r, err := http.NewRequest(method, "http://"+net.JoinHostPort(host, port)+"/"+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := direct.Do(r)
	if err != nil {
		return nil, fmt.Errorf("no admin port answers at %s (%w): the server needs the same --admin-listen", c.Address, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(response.Body)
	switch response.StatusCode {
	case http.StatusOK:
		return reply, err
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusUnprocessableEntity:
		return nil, errors.New(strings.TrimSpace(wire.CleanText(string(reply))))
	}
	return nil, c.stranger()
}

func (c Client) stranger() error {
	return fmt.Errorf("%s is not an admin port: give the server's --admin-listen, not its game port", c.Address)
}
