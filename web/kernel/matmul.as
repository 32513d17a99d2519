// C = A · B in float64 with WebAssembly SIMD. AssemblyScript; numerics/kernel.py is its one caller.
//
// It works inside Python's own memory and owns none: no allocation, no static data. A block of A and a
// strip of B are first copied into the order they will be read in, whatever their strides. Then a 4×4 tile
// of C stays in eight registers for a whole run along k.
import { NumpyArray } from "./array";

const TILE: i32 = 4;
const DEPTH: i32 = 256; // of a block, along k: a strip of B is 8 KB, and stays in the first-level cache
const HEIGHT: i32 = 128; // of a block of A: 256 KB, for the second-level cache

/** How many doubles of scratch space `matmul` needs. */
export function scratchSize(): i32 {
  return (HEIGHT + TILE) * DEPTH + TILE * TILE;
}

/** Interleave up to four lines (rows of A, or columns of B), and pad with zeros. Strides are in bytes. */
function pack(to: usize, from: usize, lines: i32, lineStride: i32, depth: i32, depthStride: i32): void {
  const end = to + depth * TILE * 8;
  if (lines == TILE && lineStride == 8) {
    for (; to < end; to += 32, from += depthStride) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
    }
  } else if (lines == TILE) {
    for (; to < end; to += 32, from += depthStride) {
      store<f64>(to, load<f64>(from));
      store<f64>(to, load<f64>(from + lineStride), 8);
      store<f64>(to, load<f64>(from + 2 * lineStride), 16);
      store<f64>(to, load<f64>(from + 3 * lineStride), 24);
    }
  } else {
    for (; to < end; to += 32, from += depthStride) {
      for (let i = 0; i < TILE; i++) store<f64>(to + i * 8, i < lines ? load<f64>(from + i * lineStride) : 0);
    }
  }
}

/** One instruction where the browser has relaxed SIMD, and two elsewhere. The build makes both kernels. */
@inline
function addProduct(sum: v128, x: v128, y: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f64x2.relaxed_madd(x, y, sum);
  return f64x2.add(sum, f64x2.mul(x, y));
}

@inline
function addRow(to: usize, left: v128, right: v128): void {
  v128.store(to, f64x2.add(v128.load(to), left));
  v128.store(to, f64x2.add(v128.load(to, 16), right), 16);
}

/** Add the product of two packed strips to the 4×4 tile at `c`. */
function addTile(c: usize, rowStride: i32, a: usize, b: usize, depth: i32): void {
  const zero = f64x2.splat(0);
  let c0 = zero, d0 = zero, c1 = zero, d1 = zero, c2 = zero, d2 = zero, c3 = zero, d3 = zero;
  const end = a + depth * TILE * 8;
  do {
    const left = v128.load(b), right = v128.load(b, 16);
    let x = v128.load64_splat(a);
    c0 = addProduct(c0, x, left);
    d0 = addProduct(d0, x, right);
    x = v128.load64_splat(a, 8);
    c1 = addProduct(c1, x, left);
    d1 = addProduct(d1, x, right);
    x = v128.load64_splat(a, 16);
    c2 = addProduct(c2, x, left);
    d2 = addProduct(d2, x, right);
    x = v128.load64_splat(a, 24);
    c3 = addProduct(c3, x, left);
    d3 = addProduct(d3, x, right);
    a += 32;
    b += 32;
  } while (a < end);
  addRow(c, c0, d0);
  addRow(c + rowStride, c1, d1);
  addRow(c + 2 * rowStride, c2, d2);
  addRow(c + 3 * rowStride, c3, d3);
}

/** `left` is m×k and `right` is k×n, with any strides. `out` is m×n and contiguous. */
export function matmul(left: NumpyArray, right: NumpyArray, out: NumpyArray, work: NumpyArray): void {
  const m = load<i32>(left.shape), k = load<i32>(left.shape, 4), n = load<i32>(right.shape, 4);
  const a = left.data, aRow = load<i32>(left.strides), aColumn = load<i32>(left.strides, 4);
  const b = right.data, bRow = load<i32>(right.strides), bColumn = load<i32>(right.strides, 4);
  const c = out.data, scratch = work.data;
  const block = scratch, strip = block + HEIGHT * DEPTH * 8, spare = strip + TILE * DEPTH * 8;
  memory.fill(c, 0, m * n * 8);
  for (let p = 0; p < k; p += DEPTH) {
    const depth = min(DEPTH, k - p);
    for (let top = 0; top < m; top += HEIGHT) {
      const bottom = min(top + HEIGHT, m);
      for (let i = top; i < bottom; i += TILE) {
        pack(block + (i - top) * depth * 8, a + i * aRow + p * aColumn, min(TILE, m - i), aRow, depth, aColumn);
      }
      for (let j = 0; j < n; j += TILE) {
        const columns = min(TILE, n - j);
        pack(strip, b + p * bRow + j * bColumn, columns, bColumn, depth, bRow);
        for (let i = top; i < bottom; i += TILE) {
          const rows = min(TILE, m - i), tile = c + (i * n + j) * 8, from = block + (i - top) * depth * 8;
          if (rows == TILE && columns == TILE) {
            addTile(tile, n * 8, from, strip, depth);
            continue;
          }
          // At an edge, make a whole tile aside and keep the part that is inside C.
          memory.fill(spare, 0, TILE * TILE * 8);
          addTile(spare, TILE * 8, from, strip, depth);
          for (let y = 0; y < rows; y++) {
            for (let x = 0; x < columns; x++) {
              const cell = tile + (y * n + x) * 8;
              store<f64>(cell, load<f64>(cell) + load<f64>(spare + (y * TILE + x) * 8));
            }
          }
        }
      }
    }
  }
}
