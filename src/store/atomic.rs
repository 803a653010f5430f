//! Writing a file so that a crash leaves the old contents or the new, never a mixture.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes `bytes` beside `path`, then renames them into place.
///
/// A symbolic link is followed, and a replaced file keeps its permissions.
///
/// # Errors
/// If the folder does not exist or cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();

    // Renaming over a device or a pipe would replace it with a plain file.
    if existing
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        return fs::write(path, bytes);
    }

    let mut builder = tempfile::Builder::new();
    builder.prefix(".dooz-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let mut file = builder.tempfile_in(folder.unwrap_or(Path::new(".")))?;

    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(&target)?;
    Ok(())
}
