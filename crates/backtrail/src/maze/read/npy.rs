//! NumPy's `.npy` arrays: of truth values, integers or floats, in either order of bytes and of axes.

use npyz::{DType, Deserialize, NpyHeader, Order, TypeChar, TypeRead, half::f16};

use super::{Ends, Plan, numbers};
use crate::{
    Error, Result, Shape,
    maze::{bits::Bits, draw::Look, floor::Floor},
};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const MOST_AXES: usize = 64;

fn damaged() -> Error {
    Error::input("this array's header is damaged", "save it again")
}

fn not_numbers() -> Error {
    Error::input("this array holds no plain numbers", "save it with astype(bool)")
}

/// The header and the data.
///
/// `npyz` trusts a header: it allocates the length that it claims, multiplies its sizes unchecked,
/// and takes time exponential in the depth of its brackets. So those are looked at first.
fn split(file: &[u8]) -> Result<(NpyHeader, &[u8])> {
    let (start, length) = match file[MAGIC.len()..] {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => return Err(damaged()),
    };
    let (text, data) = file[start..].split_at_checked(length as usize).ok_or_else(damaged)?;
    // Python 2 wrote sizes such as `3L`.
    let text = str::from_utf8(text).map_err(|_| damaged())?.replace('L', " ");
    let [_, _, sizes] = text.split(['{', '[', '(']).take(4).collect::<Vec<_>>()[..] else {
        return Err(if text.contains('[') { not_numbers() } else { damaged() });
    };
    match sizes.split_once(')').and_then(|(sizes, _)| numbers(sizes)).ok_or_else(damaged)? {
        sizes if sizes.len() > MOST_AXES => {
            return Err(Error::input(
                "this array has too many axes",
                format!("the limit is {MOST_AXES}"),
            ));
        }
        sizes => Shape::new(sizes)?,
    };
    let header = NpyHeader::from_reader(&[&file[..start], text.as_bytes()].concat()[..]);
    Ok((header.map_err(|_| damaged())?, data))
}

pub(super) fn read(file: &[u8], wall: Option<&str>) -> Result<Plan> {
    let (header, data) = split(file)?;
    let shape = Shape::new(Vec::from_iter(header.shape().iter().map(|&size| size as usize)))?;
    let DType::Plain(kind) = header.dtype() else { return Err(not_numbers()) };
    let bytes = kind.num_bytes().unwrap_or(0);
    let read = match (kind.type_char(), bytes) {
        (TypeChar::Bool, 1) => |array: Array| array.open(|value: bool| value.into()),
        (TypeChar::Int, 1) => |array: Array| array.open(|value: i8| value.into()),
        (TypeChar::Int, 2) => |array: Array| array.open(|value: i16| value.into()),
        (TypeChar::Int, 4) => |array: Array| array.open(|value: i32| value.into()),
        (TypeChar::Int, 8) => |array: Array| array.open(|value: i64| value as f64),
        (TypeChar::Uint, 1) => |array: Array| array.open(|value: u8| value.into()),
        (TypeChar::Uint, 2) => |array: Array| array.open(|value: u16| value.into()),
        (TypeChar::Uint, 4) => |array: Array| array.open(|value: u32| value.into()),
        (TypeChar::Uint, 8) => |array: Array| array.open(|value: u64| value as f64),
        (TypeChar::Float, 2) => |array: Array| array.open(f16::to_f64),
        (TypeChar::Float, 4) => |array: Array| array.open(|value: f32| value.into()),
        (TypeChar::Float, 8) => |array: Array| array.open(|value: f64| value),
        _ => return Err(not_numbers()),
    };
    let Some(data) = data.get(..shape.cells() * bytes) else {
        let cause =
            format!("the header promises {shape} cells, and there are {}", data.len() / bytes);
        return Err(Error::input(cause, "save or copy the file again"));
    };
    // A wall's value is compared as the array would store it.
    let stored = |value: f64| match (kind.type_char(), bytes) {
        (TypeChar::Float, 2) => f16::from_f64(value).into(),
        (TypeChar::Float, 4) => (value as f32).into(),
        _ => value,
    };
    let walls =
        wall.map(|wall| wall.split(',').map(|value| value.trim().parse().map(stored)).collect());
    let walls = walls.transpose().map_err(|_| {
        Error::input("an array's walls are numbers", "give --wall their values, as in 255 or 2,3")
    })?;

    let mut open = read(Array { dtype: header.dtype(), bytes, data, walls })?;
    if header.order() == Order::Fortran {
        let stored = std::mem::replace(&mut open, Bits::zeros(shape.cells()));
        let axes = Vec::from_iter(shape.axes());
        for index in stored.ones() {
            let place = |(rest, cell), &(size, stride)| (rest / size, cell + rest % size * stride);
            open.set(axes.iter().fold((index, 0), place).1, true);
        }
    }
    Ok(Plan { floor: Floor::new(shape, open), look: Look::Plain, ends: Ends::Unknown(None) })
}

struct Array<'a> {
    dtype: DType,
    /// Of one item.
    bytes: usize,
    data: &'a [u8],
    /// The values that are said to be walls.
    walls: Option<Vec<f64>>,
}

impl Array<'_> {
    /// Which items are open, in the order in which they are stored.
    fn open<T: Deserialize>(self, number: impl Fn(T) -> f64) -> Result<Bits> {
        let Self { dtype, bytes, data, walls } = self;
        let mut open = Bits::zeros(data.len() / bytes);
        if bytes == 1 && walls.is_none() && data.iter().fold(0, |all, byte| all | byte) <= 1 {
            open.add_where(0, data, |&byte| byte == 0);
            return Ok(open);
        }
        let reader = T::reader(&dtype).map_err(|_| not_numbers())?;
        for (index, item) in data.chunks_exact(bytes).enumerate() {
            let value = number(reader.read_one(item).map_err(|_| not_numbers())?);
            let is_wall = match &walls {
                Some(walls) => {
                    walls.iter().any(|wall| *wall == value || wall.is_nan() && value.is_nan())
                }
                None if (value == 0.0) | (value == 1.0) => value == 1.0,
                None => {
                    let cause = format!("the array holds {value}, which is neither 0 nor 1");
                    return Err(Error::input(cause, "name the walls' values with --wall"));
                }
            };
            open.set(index, !is_wall);
        }
        Ok(open)
    }
}
