/**
 * The start of NumPy's PyArrayObject, from its C API. Reading it here costs nothing, while passing the same
 * numbers from Python takes a third as long as a 64×64 product.
 */
@unmanaged
export class NumpyArray {
  references: usize;
  type: usize;
  data: usize;
  dimensions: i32;
  shape: usize;
  strides: usize;

  // Of a matrix. Strides are in bytes.
  @inline get rows(): i32 { return load<i32>(this.shape); }
  @inline get columns(): i32 { return load<i32>(this.shape, 4); }
  @inline get rowStride(): i32 { return load<i32>(this.strides); }
  @inline get columnStride(): i32 { return load<i32>(this.strides, 4); }
  @inline at(row: i32, column: i32): usize { return this.data + row * this.rowStride + column * this.columnStride; }
}
