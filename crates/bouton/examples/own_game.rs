//! A game of your own, and every question about it: `cargo run --release --example own_game`.

use bouton::{Ask, Game, OptionList, Play, Region, Result, Ruleset, Selection, Settings};
use bouton::{plot, study};

/// Take from one of two piles, or move stones from the second pile to the first.
struct TakeOrShift;

impl Ruleset for TakeOrShift {
    fn name(&self) -> &str {
        "take-or-shift"
    }

    fn options(&self, from: &[u64], out: &mut OptionList<'_>) -> Result<()> {
        let (a, b) = (from[0], from[1]);
        (0..a).try_for_each(|left| out.push(&[left, b]))?;
        (0..b).try_for_each(|left| out.push(&[a, left]))?;
        (1..=b).try_for_each(|moved| out.push(&[a + moved, b - moved]))
    }

    fn width(&self) -> Option<usize> {
        Some(2)
    }
}

fn main() -> Result<()> {
    let (game, settings) = (Game::from_ruleset(TakeOrShift), &Settings::default());
    let ask = Ask::default().with_grundy(true);
    println!("{}", bouton::solve(&game.at([5u8, 9])?, ask, settings)?);
    let parts = [game.at([2u8, 3])?, "kayles".parse::<Game>()?.at([7u8])?];
    println!("{}", bouton::solve_sum(&parts, ask, settings)?);

    let (region, all) = (Region::new(game.clone()).with_max(40), Selection::default());
    bouton::list(&region.clone().with_max(4), &all, settings, |position| {
        println!("P: {position:?}");
        Ok(())
    })?;
    println!("{}", bouton::count(&region, &all, settings)?.total);
    println!("{:?}", &bouton::table(&region, settings)?.values[..8]);

    let claim = "P => abs(a - b) <= 1".parse()?;
    println!("{}", study::check(&region, &claim, settings)?);
    println!("{}", study::guess_rule(&region, settings)?);
    let comparison = study::compare(&region, &game, Play::Misere, settings)?;
    println!("{comparison}");
    let figure = plot::region(&region, &plot::View::default(), settings)?;
    let path = std::env::temp_dir().join("take-or-shift.png");
    std::fs::write(&path, figure.to_png()?)?;
    println!("Wrote {}", path.display());
    Ok(())
}
