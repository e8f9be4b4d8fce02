//! Undoes what blog engines, input methods and Windows do to plain text, before the reader
//! sees it. ASCII passes through untouched.

use super::{reader::Feed, scan::widened};
use std::{collections::VecDeque, io::Read};

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) fn tidied(mut feed: Feed) -> Feed {
    let mut encoding = None;
    let (mut raw, mut clean) = (Vec::new(), VecDeque::new());
    let mut ended = false;
    Box::new(move |buffer| {
        while clean.is_empty() && !ended {
            let length = feed(buffer);
            ended = length == 0;
            let is_wide = matches!(encoding, Some(Encoding::Utf16(_)));
            if raw.is_empty() && !is_wide && is_ascii(&buffer[..length]) {
                encoding = Some(Encoding::Utf8);
                return length;
            }
            raw.extend_from_slice(&buffer[..length]);
            encoding = encoding.or(match raw[..] {
                [0xff, 0xfe, ..] => Some(Encoding::Utf16(u16::from_le_bytes)),
                [0xfe, 0xff, ..] => Some(Encoding::Utf16(u16::from_be_bytes)),
                [_] => None,
                _ => Some(Encoding::Utf8),
            });
            let used = match encoding {
                Some(Encoding::Utf16(unit)) => decode_utf16(&raw, unit, &mut clean),
                Some(Encoding::Utf8) => decode_utf8(&raw, &mut clean),
                None => 0,
            };
            raw.drain(..used);
            if ended && !raw.is_empty() {
                push(char::REPLACEMENT_CHARACTER, &mut clean);
            }
        }
        clean.read(buffer).unwrap_or(0)
    })
}

/// With no early exit this vectorises, unlike `<[u8]>::is_ascii` on older compilers.
fn is_ascii(bytes: &[u8]) -> bool {
    widened(|| bytes.iter().fold(0, |all, byte| all | byte).is_ascii())
}

/// Returns the bytes used. The rest is a character that the next read completes.
fn decode_utf8(raw: &[u8], clean: &mut VecDeque<u8>) -> usize {
    let is_cut = |tail: &[u8]| {
        std::str::from_utf8(tail).is_err_and(|e| e.valid_up_to() == 0 && e.error_len().is_none())
    };
    let cut = (raw.len().saturating_sub(3)..raw.len()).find(|&at| is_cut(&raw[at..]));
    let used = cut.unwrap_or(raw.len());
    for character in String::from_utf8_lossy(&raw[..used]).chars() {
        push(character, clean);
    }
    used
}

/// Returns the bytes used, like [`decode_utf8`].
fn decode_utf16(raw: &[u8], unit: fn([u8; 2]) -> u16, clean: &mut VecDeque<u8>) -> usize {
    let pairs = raw.chunks_exact(2);
    let mut units: Vec<u16> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
    if matches!(units.last(), Some(0xd800..=0xdbff)) {
        units.pop();
    }
    for character in String::from_utf16_lossy(&units).chars() {
        push(character, clean);
    }
    2 * units.len()
}

fn push(character: char, clean: &mut VecDeque<u8>) {
    match character {
        '\0'..='\x7f' => clean.push_back(character as u8),
        // The byte-order mark and the zero-width marks: what the user sees is what counts.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
        '\u{85}' | '\u{2028}' | '\u{2029}' => clean.push_back(b'\n'),
        '…' => clean.extend(b"..."),
        '“' | '”' | '„' | '″' => clean.push_back(b'"'),
        '‘' | '’' => clean.push_back(b'\''),
        // Full-width forms, as a Chinese input method types them.
        '！'..='～' => clean.push_back((character as u32 - '！' as u32) as u8 + b'!'),
        _ if character.is_whitespace() => clean.push_back(b' '),
        _ => clean.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use crate::judge::Reader;
    use proconio::source::Source;

    #[test]
    fn characters_survive_any_cut_between_reads() {
        let text = "\u{feff}样例输入\r\n１２\u{3000}S…\u{a0}“R\u{200b}B” 😀";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into(), little, big] {
            for piece in [1, 2, 3, 5, usize::MAX] {
                let mut reader = Reader::in_pieces(bytes.clone(), piece);
                for token in [Some("12"), Some("S..."), Some("\"RB\""), Some("😀"), None] {
                    assert_eq!(reader.next_token(), token);
                }
            }
        }
    }
}
