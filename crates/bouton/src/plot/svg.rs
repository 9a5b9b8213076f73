//! Writes a figure as SVG.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::figure::{BASELINE, Figure, Point, Shape};
use super::palette::Colour;
use crate::error::Result;

fn write(figure: &Figure) -> Result<String> {
    let [width, height] = figure.size;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!("<title>{}</title>", escaped(&figure.title)),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    for shape in &figure.shapes {
        lines.push(element(shape)?);
    }
    Ok(lines.join("\n") + "\n</svg>\n")
}

fn element(shape: &Shape) -> Result<String> {
    Ok(match shape {
        Shape::Line {
            points,
            width,
            colour,
        } => {
            let points: Vec<_> = points
                .iter()
                .map(|[x, y]| format!("{x:.1},{y:.1}"))
                .collect();
            let (points, colour) = (points.join(" "), hex(*colour));
            format!(
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width:.1}"/>"#
            )
        }
        Shape::Dots {
            centres,
            radius,
            colour,
        } => {
            let circle =
                |[x, y]: &Point| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#);
            let circles: String = centres.iter().map(circle).collect();
            format!(r#"<g fill="{}">{circles}</g>"#, hex(*colour))
        }
        Shape::Text {
            at: [x, y],
            text,
            size,
            colour,
            upward,
        } => {
            let turn = match upward {
                true => format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#),
                false => String::new(),
            };
            let (y, colour, text) = (y + BASELINE * size, hex(*colour), escaped(text));
            format!(
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}"{turn}>{text}</text>"#
            )
        }
        Shape::Image {
            corner: [x, y],
            size: [width, height],
            image,
        } => format!(
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="data:image/png;base64,{}"/>"#,
            BASE64_STANDARD.encode(image.to_png()?)
        ),
    })
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

impl Figure {
    /// The picture as an SVG file.
    ///
    /// # Errors
    /// If an image in it cannot be encoded.
    pub fn to_svg(&self) -> Result<String> {
        write(self)
    }
}
