package audio

// #cgo pkg-config: alsa
// #include <alsa/asoundlib.h>
//
// static void say_nothing(const char *file, int line, const char *function, int err, const char *format, ...) {}
// static void quiet_alsa(void) { snd_lib_error_set_handler(say_nothing); }
import "C"

// quietDriver stops ALSA from printing several lines for each device that it fails to open.
// The cause still comes back through oto.
func quietDriver() { C.quiet_alsa() }
