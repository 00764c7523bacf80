//! An Inspiration Pad generator, and after a form feed a file that it may use.
#![no_main]

use tablecast::{Library, Roller};
use tablecast_formats::read_with_limits;
use tablecast_fuzz::{assert_renders, limits, reading, rolling};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0c');
    let own = reading::check_read("t.ipt", files.next().unwrap_or_default());
    let used = read_with_limits("used.ipt", files.next().unwrap_or_default(), &limits());
    let library = Library::builder().document(own).document(used).limits(limits()).build();
    library.check().iter().for_each(assert_renders);
    rolling::check_tables(&mut Roller::new(&library, bytes.len()), &rolling::user_keys(&library));
});
