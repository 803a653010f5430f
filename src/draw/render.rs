//! The two formats, and the step from a drawing to the bytes of its file.

use std::path::Path;

use super::bitmap::{Bitmap, SCALE};
use super::drawing::{Colour, Drawing, Point, Shape, is_square};

/// A PNG of this many pixels takes 192 MB while it is drawn.
const MAX_PIXELS: u64 = 64_000_000;

/// Written into every picture, so that dooz can tell its own files from others.
const SIGNATURE: &str = "drawn by dooz";

/// A picture's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A bitmap.
    Png,
    /// A vector drawing.
    Svg,
}

impl Format {
    /// The format that a file's name asks for.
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
        String::from_utf8_lossy(start).contains(SIGNATURE)
    }
}

/// Why a picture was not drawn.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum DrawError {
    #[error("a picture's name must end in .png or .svg")]
    Extension,
    #[error("the picture would pass the limit of {MAX_PIXELS} pixels: draw less, or draw an SVG")]
    TooLarge,
    #[error("{0}")]
    Data(String),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
}

pub(super) fn render(drawing: &Drawing, format: Format) -> Result<Vec<u8>, DrawError> {
    match format {
        Format::Png => png(drawing),
        Format::Svg => Ok(svg(drawing).into_bytes()),
    }
}

fn png(drawing: &Drawing) -> Result<Vec<u8>, DrawError> {
    let [width, height] = [drawing.width, drawing.height].map(|side| side as u32 * SCALE as u32);
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(DrawError::TooLarge);
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Comment".into(), SIGNATURE.into())?;

    let mut writer = encoder.write_header()?;
    writer.write_image_data(Bitmap::of(drawing, (width, height)).pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

fn svg(drawing: &Drawing) -> String {
    let Drawing { width, height, .. } = drawing;
    let shapes = drawing.shapes.iter();
    let elements: Vec<String> = shapes.map(|(at, shape)| element(at, shape)).collect();

    format!(
        "<svg width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         xmlns='http://www.w3.org/2000/svg'><!-- {SIGNATURE} -->\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <g font-family='DejaVu Sans, Verdana, sans-serif' stroke-linejoin='round'>\n\
         {}\n</g>\n</svg>\n",
        elements.join("\n")
    )
}

fn element(points: &[Point], shape: &Shape) -> String {
    let hex = |Colour(red, green, blue)| format!("'#{red:02x}{green:02x}{blue:02x}'");
    let short = |number: f64| (number * 10.0).round() / 10.0;

    let pair = |&(x, y): &Point| format!("{},{}", short(x), short(y));
    let path = points.iter().map(pair).collect::<Vec<_>>().join(" ");
    let (x, y) = (points.first()).map_or((0.0, 0.0), |&(x, y)| (short(x), short(y)));

    match shape {
        Shape::Area(colour, opacity) => {
            let colour = hex(*colour);
            format!("<polygon points='{path}' fill={colour} opacity='{opacity}'/>")
        }
        Shape::Line(stroke) if points.len() == 1 => {
            let (radius, colour) = (short(stroke.width / 2.0), hex(stroke.colour));
            format!("<circle cx='{x}' cy='{y}' r='{radius}' fill={colour}/>")
        }
        Shape::Line(stroke) => {
            let (colour, width) = (hex(stroke.colour), stroke.width);
            let mut style = format!("stroke={colour} stroke-width='{width}'");

            if !stroke.dashes.is_empty() {
                let lengths: Vec<String> = stroke.dashes.iter().map(f64::to_string).collect();
                style += &format!(" stroke-dasharray='{}'", lengths.join(" "));
            }
            if is_square(points) {
                style += " shape-rendering='crispEdges'";
            }
            format!("<polyline points='{path}' fill='none' {style}/>")
        }
        Shape::Text(text, look) => {
            // It is set a little small, since a viewer without DejaVu may take a wider font.
            let (size, colour) = (short(f64::from(look.size) / 1.24), hex(look.colour));
            let anchor = ["start", "middle", "end"][(look.anchor * 2.0) as usize];
            let weight = if look.is_bold { "bold" } else { "normal" };
            let text = (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;");

            format!(
                "<text x='{x}' y='{y}' text-anchor='{anchor}' font-size='{size}' \
                 font-weight='{weight}' fill={colour}>\n{text}\n</text>"
            )
        }
    }
}
