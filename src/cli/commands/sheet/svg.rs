//! Writes a drawing as SVG. Its text stays text, in the reader's own copy of the font or one like it.

use super::drawing::{Drawing, Mark, Point, rounded};
use super::font::Font;

fn colour(gray: f32) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (gray * 255.0).round() as u8)
}

fn coordinates(Point { x, y }: Point) -> String {
    format!("{} {}", rounded(x), rounded(y))
}

pub fn write(drawing: &Drawing) -> String {
    let (width, height) = (rounded(drawing.width), rounded(drawing.height));
    let size = format!(r#"width="{width}" height="{height}""#);
    let font = r#"font-family="'DejaVu Sans', Verdana, sans-serif""#;
    let start =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {font}>"#);
    let lines = [start, format!(r##"<rect {size} fill="#ffffff"/>"##)]
        .into_iter()
        .chain(drawing.marks.iter().map(element));
    lines.chain(["</svg>\n".into()]).collect::<Vec<_>>().join("\n")
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Lines(pen, lines) => {
            let path: String = lines
                .iter()
                .map(|&[from, to]| format!("M{}L{}", coordinates(from), coordinates(to)))
                .collect();
            let style = match pen.dash {
                Some(dash) => format!(r#"stroke-dasharray="{}""#, rounded(dash)),
                None => r#"stroke-linecap="square""#.into(),
            };
            format!(
                r#"<path d="{path}" stroke="{}" stroke-width="{}" {style}/>"#,
                colour(pen.gray),
                rounded(pen.width)
            )
        }
        &Mark::Patch(gray, [from, to]) => {
            let path =
                format!("M{}H{}V{}H{}Z", coordinates(from), rounded(to.x), rounded(to.y), rounded(from.x));
            format!(r#"<path d="{path}" fill="{}"/>"#, colour(gray))
        }
        Mark::Label(label) => {
            let weight = if label.font == Font::Bold { r#" font-weight="bold""# } else { "" };
            let anchor = if label.is_centred { r#" text-anchor="middle""# } else { "" };
            let place = format!(r#"x="{}" y="{}""#, rounded(label.at.x), rounded(label.at.y));
            let style = format!(
                r#"font-size="{}" fill="{}"{weight}{anchor}"#,
                rounded(label.size),
                colour(label.gray)
            );
            format!("<text {place} {style}>{}</text>", quick_xml::escape::escape(&label.text))
        }
    }
}
