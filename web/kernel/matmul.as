// C = A · B in float64 with WebAssembly SIMD. AssemblyScript; numerics/kernel.py is its one caller.
//
// It works inside Python's own memory and owns none: no allocation, no static data. After a ReLU half of A is
// zero, and those products are left out. Either way each value of C is summed in the same order, so equal rows
// of A, and equal columns of B, give results that are equal to the last bit.
import { NumpyArray } from "./array";
import { ENTRY, listNonzero, PANEL, pack, STRIP, TILE } from "./pack";
import { addListed, addTile } from "./tiles";

const DEPTH: i32 = 128; // of a block, along k: a panel of B is 16 KB, and stays in the first-level cache
const HEIGHT: i32 = 43 * STRIP; // of a block of A: about 256 KB, for the second-level cache

// The scratch space, in bytes from its start: a panel of B, a part of C at its edge, and a block of A.
const SPARE = DEPTH * PANEL * 8;
const LISTS = SPARE + STRIP * PANEL * 8; // where each row's list begins
const BLOCK = LISTS + (HEIGHT + 14) * 4;
const CACHE_LINE: i32 = 64;

/** How many doubles of scratch space `matmul` needs. */
export function scratchSize(): i32 {
  return (BLOCK + (HEIGHT * DEPTH + 1) * ENTRY + CACHE_LINE) / 8 + 1;
}

/** `a` is m×k and `b` is k×n, with any strides. `c` is m×n and contiguous. */
export function matmul(a: NumpyArray, b: NumpyArray, c: NumpyArray, work: NumpyArray): void {
  const scratch = (work.data + CACHE_LINE) & ~(CACHE_LINE - 1);
  if (b.columns >= PANEL && hasManyZeros(a) && multiply(a, b, c, scratch, true)) return;
  multiply(a, b, c, scratch, false);
}

/** Judged by a sample, since only the speed depends on it. */
function hasManyZeros(a: NumpyArray): bool {
  if (!a.rows || !a.columns) return false;
  let zeros = 0;
  for (let i = 0; i < 64; i++) zeros += i32(load<f64>(a.at((i * 37) % a.rows, (i * 61) % a.columns)) == 0);
  return zeros >= 20;
}

/** With `skipZeros` it gives up where B is not finite, since 0 · ∞ is not 0. */
function multiply(a: NumpyArray, b: NumpyArray, c: NumpyArray, scratch: usize, skipZeros: bool): bool {
  const m = a.rows, k = a.columns, n = b.columns;
  memory.fill(c.data, 0, m * n * 8);
  for (let p = 0; p < k; p += DEPTH) {
    const depth = min(DEPTH, k - p);
    for (let top = 0; top < m; top += HEIGHT) {
      const rows = min(HEIGHT, m - top);
      if (skipZeros) listRows(a, a.at(top, p), rows, depth, scratch);
      else packStrips(a, a.at(top, p), rows, depth, scratch);
      for (let j = 0; j < n; j += PANEL) {
        const columns = min(PANEL, n - j);
        const sum = pack(scratch, PANEL, b.at(p, j), columns, b.columnStride, depth, b.rowStride);
        const corner = c.data + (top * n + j) * 8;
        if (!skipZeros) addStrips(corner, n * 8, rows, columns, depth, scratch);
        else if (isFinite(sum)) addRows(corner, n * 8, rows, columns, scratch);
        else return false;
      }
    }
  }
  return true;
}

function packStrips(a: NumpyArray, from: usize, rows: i32, depth: i32, scratch: usize): void {
  for (let i = 0; i < rows; i += STRIP) {
    const strip = scratch + BLOCK + i * depth * 8;
    pack(strip, STRIP, from + i * a.rowStride, min(STRIP, rows - i), a.rowStride, depth, a.columnStride);
  }
}

function addStrips(c: usize, stride: i32, rows: i32, columns: i32, depth: i32, scratch: usize): void {
  for (let i = 0; i < rows; i += STRIP) {
    const strip = scratch + BLOCK + i * depth * 8;
    for (let j = 0; j < columns; j += TILE) {
      const tile = c + i * stride + j * 8, isWhole = i + STRIP <= rows && j + TILE <= columns;
      if (isWhole) addTile(tile, stride, strip, scratch + j * 8, depth);
      else {
        addTile(emptySpare(scratch), PANEL * 8, strip, scratch + j * 8, depth);
        addSpare(tile, stride, min(STRIP, rows - i), min(TILE, columns - j), scratch);
      }
    }
  }
}

function listRows(a: NumpyArray, from: usize, rows: i32, depth: i32, scratch: usize): void {
  let end = scratch + BLOCK;
  store<usize>(scratch, end, LISTS);
  for (let i = 0; i < rows; i++) {
    end = listNonzero(end, from + i * a.rowStride, depth, a.columnStride, scratch);
    store<usize>(scratch + i * 4, end, LISTS + 4);
  }
}

function addRows(c: usize, stride: i32, rows: i32, columns: i32, scratch: usize): void {
  for (let i = 0; i < rows; i++, c += stride) {
    const list = load<usize>(scratch + i * 4, LISTS), end = load<usize>(scratch + i * 4, LISTS + 4);
    if (columns == PANEL) addListed(c, list, end);
    else {
      addListed(emptySpare(scratch), list, end);
      addSpare(c, stride, 1, columns, scratch);
    }
  }
}

/** At an edge of C, a whole tile is made aside, and the part that lies inside is kept. */
function emptySpare(scratch: usize): usize {
  for (let at = 0; at < STRIP * PANEL * 8; at += 16) v128.store(scratch + at, f64x2.splat(0), SPARE);
  return scratch + SPARE;
}

function addSpare(c: usize, stride: i32, rows: i32, columns: i32, scratch: usize): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const cell = c + y * stride + x * 8;
      store<f64>(cell, load<f64>(cell) + load<f64>(scratch + (y * PANEL + x) * 8, SPARE));
    }
  }
}
