//! Light or dark on Linux, where the toolkit does not know it and the desktop's portal does.

use egui::{Context, Theme};
use futures_lite::StreamExt;
use zbus::zvariant::OwnedValue;
use zbus::{Connection, Proxy};

use crate::failures::OrLog;

/// The setting's namespace and key.
const SCHEME: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");

/// Its value for dark. The others are light, and no preference.
const PREFER_DARK: u32 = 1;

/// Has the theme "System" follow the desktop from now on. Without a portal it stays as it is.
pub(super) fn follow(ctx: &Context) {
    let ctx = ctx.clone();
    std::thread::Builder::new().spawn(move || pollster::block_on(listen(&ctx))).or_log("follow the desktop's theme");
}

async fn listen(ctx: &Context) -> zbus::Result<()> {
    let adopt = |scheme: OwnedValue| {
        let theme = if scheme.downcast_ref() == Ok(PREFER_DARK) { Theme::Dark } else { Theme::Light };
        ctx.options_mut(|options| options.fallback_theme = theme);
        ctx.request_repaint();
    };
    let settings = Proxy::new(
        &Connection::session().await?,
        "org.freedesktop.portal.Desktop",
        "/org/freedesktop/portal/desktop",
        "org.freedesktop.portal.Settings",
    )
    .await?;
    let mut changes = settings.receive_signal_with_args("SettingChanged", &[(0, SCHEME.0), (1, SCHEME.1)]).await?;
    adopt(settings.call("Read", &SCHEME).await?);
    while let Some(change) = changes.next().await {
        let (_, _, scheme): (String, String, OwnedValue) = change.body().deserialize()?;
        adopt(scheme);
    }
    Ok(())
}
