//! Unpacks zips, within limits, into folders that are removed afterwards.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use flate2::read::DeflateDecoder;
use rawzip::path::ZipFilePath;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};
use tempfile::TempDir;

use super::marks::Obstacle;

/// The most that all zips of a class together may unpack to.
const MAX_TOTAL_BYTES: u64 = 2000 << 20;

#[derive(Default)]
pub(super) struct Unpacker {
    folders: Vec<TempDir>,
    pub(super) bytes: u64,
}

impl Unpacker {
    /// A folder with what the zip holds, if that is at most so many `bytes` and `files`.
    pub(super) fn unpack(
        &mut self,
        zip: &Path,
        bytes: u64,
        files: usize,
    ) -> Result<PathBuf, Obstacle> {
        let name = zip.file_name().unwrap_or_default().display();
        let reason = |cause| format!("{name} cannot be unpacked: {cause}");
        let folder = TempDir::with_prefix("dooz-").map_err(|it| Obstacle::Machine(reason(it)))?;

        let bytes = bytes.min(MAX_TOTAL_BYTES - self.bytes);
        self.bytes += extract(zip, folder.path(), bytes, files).map_err(|cause| {
            let is_full =
                [ErrorKind::StorageFull, ErrorKind::QuotaExceeded].contains(&cause.kind());
            Obstacle::of(is_full, reason(cause))
        })?;
        Ok(self.folders.push_mut(folder).path().to_owned())
    }
}

pub(super) fn is_zip(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && extension.eq_ignore_ascii_case("zip")
}

/// Writes only plain files, and only inside `folder`. They are counted and measured as they come,
/// since a zip may state false figures.
fn extract(zip: &Path, folder: &Path, bytes: u64, files: usize) -> io::Result<u64> {
    let refuse = |reason: String| Err(io::Error::other(reason));
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];

    let archive = ZipArchive::from_file(File::open(zip)?, &mut buffer).map_err(io::Error::other)?;
    let mut entries = archive.entries(&mut buffer);
    let mut written = 0;

    for _ in 0..=files {
        let Some(header) = entries.next_entry().map_err(io::Error::other)? else {
            return Ok(written);
        };

        // This takes out every `..`, and a root or a drive at the start.
        let name = String::from_utf8_lossy(header.file_path().as_bytes());
        let name = ZipFilePath::from_str(&name);
        if name.is_dir() || name.is_empty() || header.mode().is_symlink() {
            continue;
        }

        let entry = (archive.get_entry(header.wayfinder())).map_err(io::Error::other)?;
        let contents: Box<dyn Read> = match header.compression_method() {
            _ if header.flags().is_encrypted() => return refuse("it has a password".into()),
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            other => return refuse(format!("it is packed by {other}, and not by Deflate")),
        };

        let path = folder.join(name.as_str());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut limited = entry.verifying_reader(contents).take(bytes - written + 1);

        written += io::copy(&mut limited, &mut File::create(path)?)?;
        if written > bytes {
            return refuse(format!("it takes more than {} MB", bytes >> 20));
        }
    }
    refuse(format!("it holds more than {files} files"))
}
