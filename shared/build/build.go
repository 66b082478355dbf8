// Package build says which release this is.
package build

// Version is what --version prints. "make dist VERSION=1.2.3" sets it for one build.
var Version = "0.1.0"
