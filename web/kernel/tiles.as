// The innermost loops of the product. Their sums stay in registers for a whole run along k.
import { ENTRY, PANEL, STRIP } from "./pack";

/** One instruction where the browser has relaxed SIMD, and two elsewhere. The build makes both kernels. */
@inline
function addProduct(sum: v128, x: v128, y: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f64x2.relaxed_madd(x, y, sum);
  return f64x2.add(sum, f64x2.mul(x, y));
}

@inline
function addFour(to: usize, left: v128, right: v128): void {
  v128.store(to, f64x2.add(v128.load(to), left));
  v128.store(to, f64x2.add(v128.load(to, 16), right), 16);
}

/** Adds the product of a strip of A and four columns of a panel to the 6×4 tile at `c`: 15 of x86's 16 registers. */
export function addTile(c: usize, rowStride: i32, a: usize, b: usize, depth: i32): void {
  const zero = f64x2.splat(0);
  let c0 = zero, d0 = zero, c1 = zero, d1 = zero, c2 = zero, d2 = zero, c3 = zero, d3 = zero;
  let c4 = zero, d4 = zero, c5 = zero, d5 = zero;
  const end = a + depth * STRIP * 8;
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
    x = v128.load64_splat(a, 32);
    c4 = addProduct(c4, x, left);
    d4 = addProduct(d4, x, right);
    x = v128.load64_splat(a, 40);
    c5 = addProduct(c5, x, left);
    d5 = addProduct(d5, x, right);
    a += STRIP * 8;
    b += PANEL * 8;
  } while (a < end);
  addFour(c, c0, d0);
  addFour(c + rowStride, c1, d1);
  addFour(c + 2 * rowStride, c2, d2);
  addFour(c + 3 * rowStride, c3, d3);
  addFour(c + 4 * rowStride, c4, d4);
  addFour(c + 5 * rowStride, c5, d5);
}

/** Adds each listed value, times its row of the panel, to the sixteen values at `c`. */
export function addListed(c: usize, list: usize, end: usize): void {
  const zero = f64x2.splat(0);
  let c0 = zero, c1 = zero, c2 = zero, c3 = zero, c4 = zero, c5 = zero, c6 = zero, c7 = zero;
  for (; list < end; list += 2 * ENTRY) {
    const x = v128.load64_splat(list), p = load<usize>(list, 8);
    const y = v128.load64_splat(list, ENTRY), q = load<usize>(list, ENTRY + 8);
    c0 = addProduct(addProduct(c0, x, v128.load(p)), y, v128.load(q));
    c1 = addProduct(addProduct(c1, x, v128.load(p, 16)), y, v128.load(q, 16));
    c2 = addProduct(addProduct(c2, x, v128.load(p, 32)), y, v128.load(q, 32));
    c3 = addProduct(addProduct(c3, x, v128.load(p, 48)), y, v128.load(q, 48));
    c4 = addProduct(addProduct(c4, x, v128.load(p, 64)), y, v128.load(q, 64));
    c5 = addProduct(addProduct(c5, x, v128.load(p, 80)), y, v128.load(q, 80));
    c6 = addProduct(addProduct(c6, x, v128.load(p, 96)), y, v128.load(q, 96));
    c7 = addProduct(addProduct(c7, x, v128.load(p, 112)), y, v128.load(q, 112));
  }
  addFour(c, c0, c1);
  addFour(c + 32, c2, c3);
  addFour(c + 64, c4, c5);
  addFour(c + 96, c6, c7);
}
