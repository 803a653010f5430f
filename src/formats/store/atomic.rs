//! Writing a file so that a crash leaves the old contents or the new, never a mixture.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// More links in a row than this go round in a circle.
const MAX_LINKS: usize = 40;

/// A name of this length leaves room for an ending, within the 255 bytes that systems allow.
const MAX_NAME_BYTES: usize = 225;

/// Writes `bytes` beside `path`, then renames them into place.
///
/// A symbolic link is followed, and a replaced file keeps its permissions.
///
/// # Errors
/// If the folder does not exist or cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a device or a pipe would replace it with a plain file.
    if is_device(path) {
        return fs::write(path, bytes);
    }

    let mut builder = tempfile::Builder::new();
    builder.prefix(".dooz-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

    let target = real_path(path);
    let mut file = builder.tempfile_in(folder_of(&target))?;

    if let Ok(metadata) = fs::metadata(&target) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(&target)?;
    Ok(())
}

/// The one spelling of the file that a write to `path` reaches, even if it does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut path = path.to_owned();

    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            break;
        };
        path = folder_of(&path).join(next);
    }

    match (fs::canonicalize(folder_of(&path)), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => std::path::absolute(&path).unwrap_or(path),
    }
}

/// Whether something is there that is no plain file, such as `/dev/null` or a pipe.
pub(super) fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// A file's name, to go into the name of another. The end of a very long one becomes a checksum.
pub(super) fn shortened(name: &OsStr) -> String {
    let name = name.to_string_lossy();

    match name.split_at(name.floor_char_boundary(MAX_NAME_BYTES)) {
        (whole, "") => whole.to_owned(),
        (start, rest) => format!("{start}{:08x}", crc32fast::hash(rest.as_bytes())),
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
