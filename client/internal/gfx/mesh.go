package gfx

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Layout lists the attributes of a vertex or an instance, each as its number of floats (1 to 4).
// They are packed in that order, and take shader locations in that order: a vertex's first.
type Layout []int32

// Mesh is vertices, with optional indices and instances.
type Mesh struct {
	array                              uint32
	buffers                            [3]uint32
	vertexCount, indexCount, instances int32
}

const (
	vertexBuffer = iota
	instanceBuffer
	indexBuffer
)

// NewMesh returns an empty mesh. With a nil instance layout it is drawn once.
func NewMesh(vertex, instance Layout) *Mesh {
	m := &Mesh{instances: 1}
	live++
	gl.GenVertexArrays(1, &m.array)
	gl.GenBuffers(int32(len(m.buffers)), &m.buffers[0])
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.buffers[indexBuffer])
	vertex.point(m.buffers[vertexBuffer], 0, 0)
	instance.point(m.buffers[instanceBuffer], uint32(len(vertex)), 1)
	return m
}

func (l Layout) point(buffer, location, divisor uint32) {
	var stride, offset int32
	for _, floats := range l {
		stride += 4 * floats
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	for _, floats := range l {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribPointerWithOffset(location, floats, gl.FLOAT, false, stride, uintptr(offset))
		gl.VertexAttribDivisor(location, divisor)
		location, offset = location+1, offset+4*floats
	}
}

// SetVertices replaces the mesh's vertices. V is float32s alone, in the mesh's layout.
func (m *Mesh) SetVertices[V any](vertices []V) {
	m.vertexCount = int32(len(vertices))
	fill(gl.ARRAY_BUFFER, m.buffers[vertexBuffer], vertices)
}

// SetInstances replaces the mesh's instances. I is float32s alone, in the mesh's layout.
func (m *Mesh) SetInstances[I any](instances []I) {
	m.instances = int32(len(instances))
	fill(gl.ARRAY_BUFFER, m.buffers[instanceBuffer], instances)
}

// SetIndices makes the mesh an indexed one.
func (m *Mesh) SetIndices(indices []uint32) {
	m.indexCount = int32(len(indices))
	gl.BindVertexArray(m.array)
	fill(gl.ELEMENT_ARRAY_BUFFER, m.buffers[indexBuffer], indices)
}

// fill gives the buffer new storage, so that draws still queued need not be waited for.
func fill[T any](target, buffer uint32, data []T) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, len(data)*int(unsafe.Sizeof(data[0])), unsafe.Pointer(unsafe.SliceData(data)), gl.DYNAMIC_DRAW)
}

// Draw draws every instance of the whole mesh as triangles, and returns how many that makes.
func (m *Mesh) Draw() (triangles int) {
	gl.BindVertexArray(m.array)
	if m.indexCount == 0 {
		gl.DrawArraysInstanced(gl.TRIANGLES, 0, m.vertexCount, m.instances)
		return int(m.vertexCount / 3 * m.instances)
	}
	gl.DrawElementsInstanced(gl.TRIANGLES, m.indexCount, gl.UNSIGNED_INT, nil, m.instances)
	return int(m.indexCount / 3 * m.instances)
}

// DrawIndices is Draw for a run of the indices of a mesh without instances.
func (m *Mesh) DrawIndices(first, count int) (triangles int) {
	gl.BindVertexArray(m.array)
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(count), gl.UNSIGNED_INT, uintptr(4*first))
	return count / 3
}

// DrawPatches draws each instance as one patch of all the vertices.
func (m *Mesh) DrawPatches() {
	gl.BindVertexArray(m.array)
	gl.PatchParameteri(gl.PATCH_VERTICES, m.vertexCount)
	gl.DrawArraysInstanced(gl.PATCHES, 0, m.vertexCount, m.instances)
}

// Delete frees the mesh.
func (m *Mesh) Delete() {
	gl.DeleteVertexArrays(1, &m.array)
	gl.DeleteBuffers(int32(len(m.buffers)), &m.buffers[0])
	live--
}

// Block is a std140 uniform block that programs share. T is vec4s and mat4s alone.
type Block[T any] struct {
	buffer uint32
	value  [1]T
}

// NewBlock returns a block on binding point 0, where every program's blocks start out.
func NewBlock[T any]() *Block[T] {
	b := &Block[T]{}
	live++
	gl.GenBuffers(1, &b.buffer)
	return b
}

// Set replaces what the programs see.
func (b *Block[T]) Set(value T) {
	b.value[0] = value
	fill(gl.UNIFORM_BUFFER, b.buffer, b.value[:])
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, b.buffer)
}

// Delete frees the block.
func (b *Block[T]) Delete() {
	gl.DeleteBuffers(1, &b.buffer)
	live--
}
