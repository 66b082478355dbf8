// Command writeicon saves the icon for packages, as the PNG or Windows ICO file that its argument names.
package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"tankarena/assets/icon"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: writeicon FILE.png|FILE.ico")
	}
	data := picture(256)
	if filepath.Ext(os.Args[1]) == ".ico" {
		data = ico(16, 32, 48, 256)
	}
	if err := os.WriteFile(os.Args[1], data, 0o644); err != nil {
		log.Fatal(err)
	}
}

func picture(size int) []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, icon.Draw(size)); err != nil {
		log.Fatal(err)
	}
	return data.Bytes()
}

// ico returns a directory of pictures, followed by the pictures.
func ico(sizes ...int) []byte {
	directory := []byte{0, 0, 1, 0, byte(len(sizes)), 0}
	var pictures []byte
	for _, size := range sizes {
		data := picture(size)
		// Width and height (0 is 256), no palette, one plane, 32 bits; then length and offset.
		directory = append(directory, byte(size), byte(size), 0, 0, 1, 0, 32, 0)
		directory = binary.LittleEndian.AppendUint32(directory, uint32(len(data)))
		directory = binary.LittleEndian.AppendUint32(directory, uint32(6+16*len(sizes)+len(pictures)))
		pictures = append(pictures, data...)
	}
	return append(directory, pictures...)
}
