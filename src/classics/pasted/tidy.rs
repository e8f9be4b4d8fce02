//! Undoes what blog engines, input methods and Windows do to plain text, before the reader
//! sees it. ASCII passes through untouched.

use crate::io::{reader::Feed, scan::with_simd};
use encoding_rs::UTF_8;
use std::{collections::VecDeque, io::Read};

/// The input is UTF-8, unless a byte-order mark says that it is UTF-16.
pub fn tidied(mut feed: Feed) -> Feed {
    let mut decoder = UTF_8.new_decoder();
    let (mut text, mut clean) = (String::new(), VecDeque::new());
    let mut ended = false;
    Box::new(move |buffer| {
        while clean.is_empty() && !ended {
            // The first bytes have to go through the decoder, so let them be few.
            let room = if text.capacity() == 0 { buffer.len().min(256) } else { buffer.len() };
            let length = feed(&mut buffer[..room]);
            let raw = &buffer[..length];
            // The decoder answers only if it is between two characters of UTF-8.
            if length > 0 && decoder.latin1_byte_compatible_up_to(&[]).is_some() && is_ascii(raw) {
                return length;
            }
            ended = length == 0;
            text.clear();
            text.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
            let _ = decoder.decode_to_string(raw, &mut text, ended);
            match text.is_ascii() {
                true => clean.extend(text.as_bytes()),
                false => text.chars().for_each(|character| push(character, &mut clean)),
            }
        }
        clean.read(buffer).unwrap_or(0)
    })
}

/// With no early exit this vectorises, unlike `<[u8]>::is_ascii` on older compilers.
fn is_ascii(bytes: &[u8]) -> bool {
    with_simd(|| bytes.iter().fold(0, |all, byte| all | byte).is_ascii())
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
    use crate::io::{reader::in_pieces, Reader};
    use proconio::source::Source;

    #[test]
    fn characters_survive_any_cut_between_reads() {
        let text = "\u{feff}样例输入\r\n１２\u{3000}S…\u{a0}“R\u{200b}B” 😀";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into(), little, big] {
            for piece in [1, 2, 3, 5, usize::MAX] {
                let mut reader = Reader::new(super::tidied(in_pieces(bytes.clone(), piece)), None);
                for token in
                    [Some("样例输入"), Some("12"), Some("S..."), Some("\"RB\""), Some("😀"), None]
                {
                    assert_eq!(reader.next_token(), token);
                }
            }
        }
    }
}
