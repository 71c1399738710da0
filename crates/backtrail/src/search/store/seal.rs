//! Lines of JSON that carry their kind, their format version and their own checksum.

use std::{hash::Hasher, io};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twox_hash::XxHash64;

use crate::text;

const FORMAT: u64 = 1;
const CHECKSUM: &str = ",\"checksum\":\"";

#[derive(Serialize, Deserialize)]
struct Sealed<T> {
    backtrail: String,
    format: u64,
    #[serde(flatten)]
    body: T,
}

/// `body` as one line, whose last field is the checksum of all the bytes before that field.
pub(super) fn seal(kind: &str, body: &impl Serialize) -> String {
    let sealed = Sealed { backtrail: kind.into(), format: FORMAT, body };
    let mut json = Vec::new();
    text::write_json(&mut json, &sealed);
    json.pop();
    let line = String::from_utf8_lossy(&json);
    format!("{line}{CHECKSUM}{:016x}\"}}\n", XxHash64::oneshot(0, &json))
}

/// The body of a sealed line, or what is wrong with the line.
pub(super) fn unseal<T: DeserializeOwned>(kind: &str, line: &[u8]) -> Result<T, String> {
    let damaged = || format!("this {kind} is damaged, or is no {kind} of backtrail's");
    let line = str::from_utf8(line).map_err(|_| damaged())?.trim_start_matches('\u{feff}').trim();
    let (covered, checksum) = line.rsplit_once(CHECKSUM).ok_or_else(damaged)?;
    if checksum != format!("{:016x}\"}}", XxHash64::oneshot(0, covered.as_bytes())) {
        return Err(damaged());
    }
    let head: Sealed<()> = serde_json::from_str(line).map_err(|_| damaged())?;
    if head.backtrail != kind {
        return Err(format!("this is a {}, not a {kind}", head.backtrail));
    }
    if head.format != FORMAT {
        return Err(format!("this {kind} has format {}, from a later release", head.format));
    }
    serde_json::from_str(line).map_err(|_| damaged())
}

/// A running checksum of output.
#[derive(Clone, Default)]
pub(crate) struct Digest(XxHash64);

/// The length and checksum of some output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Written {
    pub bytes: u64,
    #[serde(with = "hex")]
    hash: u64,
}

impl Default for Written {
    fn default() -> Self {
        Digest::default().written()
    }
}

impl Digest {
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    pub fn hash(&self) -> u64 {
        self.0.finish()
    }

    pub fn written(&self) -> Written {
        Written { bytes: self.0.total_len(), hash: self.hash() }
    }
}

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Counts are stored as strings, since many JSON readers round numbers above 2⁵³.
pub(crate) mod decimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(count: &u128, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u128, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}

pub(super) mod hex {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(hash: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{hash:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(from)?, 16).map_err(Error::custom)
    }
}
