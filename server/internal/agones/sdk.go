// Package agones ties the server's life to an Agones GameServer, through the REST API of the sidecar in its pod.
package agones

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

// PortVariable is set by Agones in every game server's container, and nowhere else.
const PortVariable = "AGONES_SDK_HTTP_PORT"

// Sidecar calls the SDK server on localhost.
type Sidecar struct {
	url    string
	client http.Client
}

// NewSidecar takes the value of PortVariable.
func NewSidecar(port string) (*Sidecar, error) {
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("%s is %q, which is not a port", PortVariable, port)
	}
	return &Sidecar{
		url: "http://localhost:" + port,
		client: http.Client{
			Timeout:       2 * time.Second,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// post makes one of the calls that carry nothing: ready, health, allocate and shutdown.
func (s *Sidecar) post(ctx context.Context, name string) error {
	return s.call(ctx, http.MethodPost, "/"+name, struct{}{}, nil)
}

// setCounter sets the "count" or the "capacity" of the players counter; the SDK takes one to a call.
// JSON carries protobuf's 64-bit numbers as strings.
func (s *Sidecar) setCounter(ctx context.Context, field string, value int) error {
	return s.call(ctx, http.MethodPatch, "/v1beta1/counters/players", map[string]string{field: strconv.Itoa(value)}, nil)
}

func (s *Sidecar) isAllocated(ctx context.Context) (bool, error) {
	var server struct{ Status struct{ State string } }
	err := s.call(ctx, http.MethodGet, "/gameserver", nil, &server)
	return server.Status.State == "Allocated", err
}

func (s *Sidecar) call(ctx context.Context, method, path string, request, reply any) error {
	var body bytes.Buffer
	if request != nil {
		if err := json.NewEncoder(&body).Encode(request); err != nil {
			return err
		}
	}
	r, err := http.NewRequestWithContext(ctx, method, s.url+path, &body)
	if err != nil {
		return err
	}
	r.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(r)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	switch {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s %s: %s: %.200s", method, path, response.Status, text)
	case reply != nil:
		return json.Unmarshal(text, reply)
	}
	return nil
}
