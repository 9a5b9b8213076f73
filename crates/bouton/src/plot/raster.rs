//! Draws a figure in pixels, with smooth edges.

use super::figure::{BASELINE, Figure, Image, Point, Shape};
use super::font;
use super::palette::{Colour, WHITE, mix};
use crate::error::Result;

const SCALE: f32 = 2.0;

fn draw(figure: &Figure) -> Image {
    let scaled = |point: &Point| point.map(|x| x * SCALE);
    let [width, height] = scaled(&figure.size);
    let mut canvas = Image::new(width as usize, height as usize, |_, _| WHITE);
    for shape in &figure.shapes {
        match shape {
            Shape::Line {
                points,
                width,
                colour,
            } => {
                for ends in points.windows(2) {
                    canvas.stroke(
                        scaled(&ends[0]),
                        scaled(&ends[1]),
                        width * SCALE / 2.0,
                        *colour,
                    );
                }
            }
            Shape::Dots {
                centres,
                radius,
                colour,
            } => {
                for centre in centres.iter().map(scaled) {
                    canvas.stroke(centre, centre, radius * SCALE, *colour);
                }
            }
            Shape::Text {
                at,
                text,
                size,
                colour,
                upward,
            } => {
                canvas.write(scaled(at), text, size * SCALE, *colour, *upward);
            }
            Shape::Image {
                corner,
                size,
                image,
            } => canvas.paste(scaled(corner), scaled(size), image),
        }
    }
    canvas
}

/// The distance from `point` to the segment between `from` and `to`.
pub(super) fn distance(point: Point, from: Point, to: Point) -> f32 {
    let ([x, y], [dx, dy]) = (
        [0, 1].map(|i| point[i] - from[i]),
        [0, 1].map(|i| to[i] - from[i]),
    );
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
    ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt()
}

impl Image {
    fn blend(&mut self, x: i32, y: i32, colour: Colour, cover: f32) {
        let (x, y) = (x as usize, y as usize);
        if x < self.width && y < self.height && cover > 0.0 {
            let pixel = &mut self.pixels[y * self.width + x];
            *pixel = mix(*pixel, colour, cover.min(1.0));
        }
    }

    /// Colours what lies within `radius` of a segment.
    fn stroke(&mut self, from: Point, to: Point, radius: f32, colour: Colour) {
        let reach = radius + 1.0;
        let span = |[p, q]: [f32; 2]| (p.min(q) - reach) as i32..=(p.max(q) + reach) as i32;
        for y in span([from[1], to[1]]) {
            let x_at = |y: f32| {
                from[0] + (to[0] - from[0]) * ((y - from[1]) / (to[1] - from[1])).clamp(0.0, 1.0)
            };
            let near = match (to[1] - from[1]).abs() < 1.0 {
                true => [from[0], to[0]],
                false => [x_at(y as f32 - reach), x_at(y as f32 + reach)],
            };
            for x in span(near) {
                let away = distance([x as f32 + 0.5, y as f32 + 0.5], from, to);
                self.blend(x, y, colour, radius + 0.5 - away);
            }
        }
    }

    fn write(&mut self, at: Point, text: &str, size: f32, colour: Colour, upward: bool) {
        let [x, y] = at.map(|x| x.round() as i32);
        let start = [-font::width(text, size) / 2.0, BASELINE * size].map(|x| x.round() as i32);
        for outline in font::outlines(text, size) {
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, cover| {
                let right = start[0] + corner.x as i32 + right as i32;
                let down = start[1] + corner.y as i32 + down as i32;
                let (dx, dy) = if upward {
                    (down, -right)
                } else {
                    (right, down)
                };
                self.blend(x + dx, y + dy, colour, cover);
            });
        }
    }

    fn paste(&mut self, corner: Point, size: Point, image: &Image) {
        let [width, height] = size.map(|x| x as usize);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let colour =
                image.pixels[y * image.height / height * image.width + x * image.width / width];
            self.blend(
                corner[0] as i32 + x as i32,
                corner[1] as i32 + y as i32,
                colour,
                1.0,
            );
        }
    }
}

impl Figure {
    /// The picture as a PNG file, with two pixels for each of the SVG's.
    ///
    /// # Errors
    /// If an image in it cannot be encoded.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        draw(self).to_png()
    }
}
