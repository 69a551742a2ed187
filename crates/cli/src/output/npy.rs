//! NumPy's `.npy` format, version 1.0, for arrays of float64.

use std::io::{self, Write};

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";

/// NumPy pads the header so that the data starts at a multiple of this.
const ALIGNMENT: usize = 64;

pub fn write_header(output: &mut impl Write, shape: &[usize]) -> io::Result<()> {
    let order = if cfg!(target_endian = "little") { '<' } else { '>' };
    let shape: String = shape.iter().map(|length| format!("{length}, ")).collect();
    let header = format!("{{'descr': '{order}f8', 'fortran_order': False, 'shape': ({shape}), }}");
    let start = MAGIC.len() + size_of::<u16>();
    let length = (start + header.len() + 1).next_multiple_of(ALIGNMENT) - start;
    output.write_all(MAGIC)?;
    output.write_all(&(length as u16).to_le_bytes())?;
    writeln!(output, "{header:<0$}", length - 1)
}

pub fn write_values(output: &mut impl Write, values: &[f64]) -> io::Result<()> {
    output.write_all(bytemuck::cast_slice(values))
}
