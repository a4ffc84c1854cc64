//! Writing a file whole or not at all.

use std::io::Write;
use std::path::Path;

/// Writes beside the destination and renames, so that it is never there in part.
pub fn write_whole(path: &Path, bytes: &[u8], may_replace: bool) -> std::io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.metadata()?;
    let mut builder = tempfile::Builder::new();
    // As any new file, rather than private as a temporary one.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".ninefold").tempfile_in(folder)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    if may_replace { file.persist(path) } else { file.persist_noclobber(path) }?;
    Ok(())
}
