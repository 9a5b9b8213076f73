//! A game's name is refused, or prints as a name of the same game.
#![no_main]

use bouton::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(game) = text.parse::<Game>() {
        assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
        let _ = game.at([3u8, 5]);
        let _ = game.token_at(None);
    }
});
