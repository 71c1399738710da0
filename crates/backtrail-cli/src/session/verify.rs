//! `--verify`: checking claimed solutions, a line each.

use std::io::{BufRead, BufReader};

use backtrail::{BrokenRule, Error, Result, text};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Output, Session, Status, unicode};

const REMEDY: &str = "write one solution on each line, as --json does";

enum Verdict {
    Legal { count: usize },
    Illegal { line: usize, rule: BrokenRule },
}

impl Session {
    pub fn verify<T: DeserializeOwned>(
        mut self,
        check: impl Fn(T) -> Result<(), BrokenRule>,
    ) -> Result<Status> {
        let path = self.options.verify.take().unwrap_or_default();
        let (name, lines) = (Self::name(&path), BufReader::new(unicode(self.reader(&path)?)));
        let (status, text, json) = match judge(lines, &name, check).map_err(|e| e.in_file(&name))? {
            Verdict::Legal { count } => (
                Status::Answered,
                format!("{count} legal solution{}\n", if count == 1 { "" } else { "s" }),
                json!({"status": "legal", "count": count.to_string()}),
            ),
            Verdict::Illegal { line, rule } => {
                crate::note(format!("{name}, line {line}: {rule}"));
                let json = json!({"status": "illegal", "line": line, "rule": rule.0});
                (Status::NoSolution, String::new(), json)
            }
        };
        self.write(if self.options.json { format!("{json}\n") } else { text }.as_bytes())?;
        self.output.map_or(Ok(()), Output::commit)?;
        Ok(status)
    }
}

/// Reads a line at a time, since a list may be larger than memory.
fn judge<T: DeserializeOwned>(
    mut lines: impl BufRead,
    name: &str,
    check: impl Fn(T) -> Result<(), BrokenRule>,
) -> Result<Verdict> {
    let (mut count, mut line, mut bytes) = (0, 0, Vec::new());
    while text::read_line(&mut lines, &mut bytes).map_err(|error| Error::io(name, error))? {
        for (_, json) in text::lines(&text::decode(&bytes)) {
            line += 1;
            let is_closing = |value: Value| value.get("status").is_some();
            match serde_json::from_str(json).map(&check) {
                Ok(Ok(())) => count += 1,
                Ok(Err(rule)) => return Ok(Verdict::Illegal { line, rule }),
                Err(_) if json.trim().is_empty() => {}
                Err(_) if serde_json::from_str(json).is_ok_and(is_closing) => {}
                Err(error) => {
                    // The parser saw this line alone, so its own line number would mislead.
                    let cause = error.to_string().replace(" at line 1 ", " at ");
                    let cause = format!("this is no solution of this puzzle: {cause}");
                    return Err(Error::input(cause, REMEDY).at_line(line));
                }
            }
        }
    }
    match count {
        0 => Err(Error::input("there is no solution to check", REMEDY)),
        count => Ok(Verdict::Legal { count }),
    }
}
