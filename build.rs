//! Gives the program its icon on Windows.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets/icons/latchkey.ico");
    // The campaign and the art are built in by the folder.
    println!("cargo::rerun-if-changed=levels\ncargo::rerun-if-changed=assets/art");
    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new().set_icon("assets/icons/latchkey.ico").compile()?;
    }
    Ok(())
}
