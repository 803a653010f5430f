<<<<<<< Updated upstream
//! What all pictures share: the font, the two formats, and the step from a drawing to bytes.

use std::path::Path;
use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::{FontStyle, register_font};
=======
//! The two formats, and the step from a drawing to the bytes of its file.

use std::error::Error;
use std::path::Path;

use plotters::prelude::{BitMapBackend, SVGBackend};

use super::drawing::Drawing;
use super::paint::paint;
>>>>>>> Stashed changes

/// Small text is uneven in a bitmap, so a PNG is drawn at twice the size.
const PNG_SCALE: u32 = 2;

/// A PNG of this many pixels takes 192 MB while it is drawn.
const MAX_PIXELS: u64 = 64_000_000;

/// Written into every picture, so that dooz can tell its own files from others.
const SIGNATURE: &str = "drawn by dooz";

<<<<<<< Updated upstream
/// The family to give to plotters. An SVG viewer without DejaVu falls back on its own font.
pub(super) const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

=======
>>>>>>> Stashed changes
/// A picture's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A bitmap.
    Png,
    /// A vector drawing.
    Svg,
}

impl Format {
    /// The format that a file's name asks for.
    ///
    /// # Errors
    /// If the name ends in neither `.png` nor `.svg`.
    pub fn of_path(path: &Path) -> Result<Self, DrawError> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();

        match extension.to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            _ => Err(DrawError::Extension),
        }
    }

    /// Whether a file that starts with these bytes is a picture that dooz drew.
    pub fn is_own_picture(start: &[u8]) -> bool {
        start
            .windows(SIGNATURE.len())
            .any(|window| window == SIGNATURE.as_bytes())
    }
}

/// Why a picture was not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The file's name gives no known format.
    #[error("a picture's name must end in .png or .svg")]
    Extension,
    /// The bitmap would be too large.
    #[error("the picture would pass the limit of {MAX_PIXELS} pixels: draw less, or draw an SVG")]
    TooLarge,
    /// The data cannot be drawn, for the reason given.
    #[error("{0}")]
    Data(String),
    /// The drawing library failed.
    #[error("drawing failed: {0}")]
    Backend(String),
}

<<<<<<< Updated upstream
/// A drawing library's error. It is private, so that their types stay out of the public API.
pub(super) struct Failure(String);

pub(super) type Drawn = Result<(), Failure>;

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl From<Failure> for DrawError {
    fn from(failure: Failure) -> Self {
        Self::Backend(failure.0)
    }
}

/// Something that can be drawn in either format.
pub(super) trait Scene {
    /// The width and the height, in points.
    fn size(&self) -> (u32, u32);

    /// Draws on a white `area` that has `scale` pixels to the point.
    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, scale: u32) -> Drawn;
}

/// The bytes of the picture's file.
pub(super) fn render(scene: &impl Scene, format: Format) -> Result<Vec<u8>, DrawError> {
    register_fonts();

    match format {
        Format::Png => render_png(scene),
        Format::Svg => render_svg(scene),
    }
}

/// A user's text without the characters that an SVG cannot hold.
pub(super) fn printable(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ")
}

/// Makes the font known to plotters. Call it before measuring text outside [`render`].
pub(super) fn register_fonts() {
    static REGISTERED: Once = Once::new();

    REGISTERED.call_once(|| {
        let regular = register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        let bold = register_font(FONT, FontStyle::Bold, dejavu::sans::bold());
        assert!(
            regular.is_ok() && bold.is_ok(),
            "the built-in fonts are valid"
        );
    });
}

fn paint<B: DrawingBackend>(scene: &impl Scene, backend: B, scale: u32) -> Drawn {
    let area = backend.into_drawing_area();
    area.fill(&WHITE)?;
    scene.draw(&area, scale)?;
    Ok(area.present()?)
}

fn render_svg(scene: &impl Scene) -> Result<Vec<u8>, DrawError> {
    let mut svg = String::new();
    paint(scene, SVGBackend::with_string(&mut svg, scene.size()), 1)?;

    Ok(svg
        .replacen('>', &format!("><!-- {SIGNATURE} -->"), 1)
        .into_bytes())
}

fn render_png(scene: &impl Scene) -> Result<Vec<u8>, DrawError> {
    let (width, height) = scene.size();
    let (width, height) = (
        width.saturating_mul(PNG_SCALE),
        height.saturating_mul(PNG_SCALE),
    );

    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(DrawError::TooLarge);
    }

    let mut pixels = vec![0; width as usize * height as usize * 3];
    paint(
        scene,
        BitMapBackend::with_buffer(&mut pixels, (width, height)),
        PNG_SCALE,
    )?;
    Ok(encode_png(&pixels, width, height)?)
}

fn encode_png(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>, Failure> {
=======
/// The bytes of the picture's file.
pub(super) fn render(drawing: &Drawing, format: Format) -> Result<Vec<u8>, DrawError> {
    let size = (drawing.width as u32, drawing.height as u32);
    let pixels = u64::from(size.0) * u64::from(size.1) * u64::from(PNG_SCALE.pow(2));

    let file = match format {
        Format::Png if pixels > MAX_PIXELS => return Err(DrawError::TooLarge),
        Format::Png => png(drawing, (size.0 * PNG_SCALE, size.1 * PNG_SCALE)),
        Format::Svg => svg(drawing, size),
    };
    file.map_err(|error| DrawError::Backend(error.to_string()))
}

fn svg(drawing: &Drawing, size: (u32, u32)) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut svg = String::new();
    paint(drawing, SVGBackend::with_string(&mut svg, size), 1)?;

    let signed = svg.replacen('>', &format!("><!-- {SIGNATURE} -->"), 1);
    Ok(signed.into_bytes())
}

fn png(drawing: &Drawing, (width, height): (u32, u32)) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut pixels = vec![0; width as usize * height as usize * 3];
    let bitmap = BitMapBackend::with_buffer(&mut pixels, (width, height));
    paint(drawing, bitmap, PNG_SCALE)?;

>>>>>>> Stashed changes
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Comment".into(), SIGNATURE.into())?;

    let mut writer = encoder.write_header()?;
<<<<<<< Updated upstream
    writer.write_image_data(pixels)?;
=======
    writer.write_image_data(&pixels)?;
>>>>>>> Stashed changes
    writer.finish()?;
    Ok(file)
}
