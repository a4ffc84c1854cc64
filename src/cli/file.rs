//! Writing a file whole or not at all.

use std::io::Write;
use std::path::Path;

/// How the name of a file starts until it is whole.
const DRAFT_PREFIX: &str = ".ninefold";

/// Removes what killed programs have left half-written in `folder`, where no other may be writing.
pub fn remove_drafts(folder: &Path) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) {
            std::fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Writes beside the destination and renames, so that it is never there in part.
pub fn write_whole(path: &Path, bytes: &[u8], may_replace: bool) -> std::io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.metadata()?;
    let mut builder = tempfile::Builder::new();
    // As any new file, rather than private as a temporary one.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(DRAFT_PREFIX).tempfile_in(folder)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    if may_replace { file.persist(path) } else { file.persist_noclobber(path) }?;
    Ok(())
}
