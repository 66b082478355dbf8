package admin

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"tankarena/server"
	"tankarena/shared/build"
)

// Metrics are what the server reports as it happens. No label holds text from a client.
type Metrics struct {
	ticks prometheus.Histogram
	drops *prometheus.CounterVec
}

// NewMetrics hooks new metrics into a server's options.
func NewMetrics(options *server.Options) *Metrics {
	m := &Metrics{
		ticks: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name:    "tankarena_tick_seconds",
			Help:    "Time to play and send one frame (two ticks) of every match. Past 1/30 s the server falls behind.",
			Buckets: []float64{.0001, .00025, .0005, .001, .002, .004, .008, .016, .033, .1},
		}),
		drops: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "tankarena_drops_total", Help: "Connections that ended or were refused, by reason.",
		}, []string{"reason"}),
	}
	for _, reason := range server.DropCauses() {
		m.drops.WithLabelValues(reason) // a series that starts at 1 shows no rate
	}
	options.FrameTook = func(took time.Duration) { m.ticks.Observe(took.Seconds()) }
	options.Dropped = func(reason string) { m.drops.WithLabelValues(reason).Inc() }
	return m
}

// Handler serves them, with what is read from the server at each scrape.
func (m *Metrics) Handler(s *server.Server) http.Handler {
	matches := s.Matches()
	gauge := func(name, help string, read func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	counter := func(name, help string, read func() int64) prometheus.Collector {
		return prometheus.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		m.ticks, m.drops,
		gauge("tankarena_players", "Seats taken, bots aside.", func() int { n, _ := Count(matches); return n }),
		gauge("tankarena_spectators", "Clients that watch, web viewers aside.", func() int { _, n := Count(matches); return n }),
		gauge("tankarena_matches", "Open matches.", func() int { return len(matches.Status()) }),
		gauge("tankarena_connections", "Open WebSockets.", s.Connections),
		counter("tankarena_received_bytes_total", "Bytes read from WebSockets.", func() int64 { n, _ := s.Traffic(); return n }),
		counter("tankarena_sent_bytes_total", "Bytes written to WebSockets.", func() int64 { _, n := s.Traffic(); return n }),
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "tankarena_build_info", Help: "The release.", ConstLabels: prometheus.Labels{"version": build.Version},
		}, func() float64 { return 1 }),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	// Compressing a few kilobytes would cost a megabyte of memory.
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true, MaxRequestsInFlight: 4})
}
