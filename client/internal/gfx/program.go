// Package gfx is a few thin values over OpenGL 4.1 core. Everything in it needs a current
// context and the thread that owns it, and nothing that a frame calls allocates.
package gfx

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shaders"
)

// Program is a linked shader program. Its setters act on the program in use, and
// ignore a uniform that the compiler has dropped.
type Program struct {
	id        uint32
	locations map[string]int32
	matrix    mgl32.Mat4 // handed to C in place of an argument, which would escape to the heap
}

var stages = []struct {
	extension string
	kind      uint32
}{
	{".vert", gl.VERTEX_SHADER},
	{".tesc", gl.TESS_CONTROL_SHADER},
	{".tese", gl.TESS_EVALUATION_SHADER},
	{".frag", gl.FRAGMENT_SHADER},
}

// NewProgram builds the program of a name in package shaders. Each define is "NAME" or "NAME value".
func NewProgram(name string, defines ...string) (*Program, error) {
	prelude := strings.Join(append([]string{"#version 410 core"}, defines...), "\n#define ") + "\n"
	p := &Program{id: gl.CreateProgram(), locations: map[string]int32{}}
	live++
	for _, stage := range stages {
		if source, found := shaders.Source(name + stage.extension); found {
			if err := p.attach(stage.kind, prelude+source); err != nil {
				p.Delete()
				return nil, fmt.Errorf("the graphics driver refused the shader %s%s: %w", name, stage.extension, err)
			}
		}
	}
	gl.LinkProgram(p.id)
	if err := failure(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		p.Delete()
		return nil, fmt.Errorf("the graphics driver could not link the shaders %s.*: %w", name, err)
	}
	return p, nil
}

func (p *Program) attach(kind uint32, source string) error {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // it lasts for as long as the program holds it
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.id, shader)
	return failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// failure returns the log of a shader or program whose status is false.
func failure(id, status uint32, get func(uint32, uint32, *int32), readLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(id, status, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 2048)
	readLog(id, int32(len(log)), &length, &log[0])
	return fmt.Errorf("%s", strings.Join(strings.Fields(string(log[:length])), " "))
}

// Use makes the program the one that draws.
func (p *Program) Use() { gl.UseProgram(p.id) }

// Delete frees the program.
func (p *Program) Delete() {
	gl.DeleteProgram(p.id)
	live--
}

func (p *Program) location(name string) int32 {
	location, known := p.locations[name]
	if !known {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

// SetInt sets an int, or the texture unit of a sampler.
func (p *Program) SetInt(name string, v int) { gl.Uniform1i(p.location(name), int32(v)) }

// SetVec4 sets a vec4.
func (p *Program) SetVec4(name string, v mgl32.Vec4) {
	gl.Uniform4f(p.location(name), v[0], v[1], v[2], v[3])
}

// SetMat4 sets a mat4.
func (p *Program) SetMat4(name string, m mgl32.Mat4) {
	p.matrix = m
	gl.UniformMatrix4fv(p.location(name), 1, false, &p.matrix[0])
}
