"""The forms of the line, each by an example that works on the sample party."""

FORMS = (
    ("bran 14", "Brannoc takes 14. With no name it is for whoever is selected."),
    ("bran 2d6+1 ogre", "Rolled damage, and its cause"),
    ("bran 9 crit dex", "A critical, on DEX. With no stat, you are asked."),
    ("bran 20 save", "Halved. So is “half”."),
    ("bran and mae* #4 21", "Three targets. * marks a save, and #4 is a roster number."),
    ("pip 4 nowound poison", "Damage that cannot wound"),
    ("all 2 wear hunger", "Everyone with the party. Wear outlasts the night."),
    ("bran 6: Pip's 2nd arrow", "After a colon, all is cause."),
    ("bran +5", "Hit points back, by your word. So is “bran heal 5”."),
    ("bran aid +1", "First aid, with the helper's bonus"),
    ("bran drink", "Strong drink"),
    ("bran clw", "Magic: clw, csw, ccw, healspell, potion, extra, staff or ring"),
    ("bran clw dex", "Magic on that stat"),
    ("bran clw 1d6+1", "Magic on that much wear"),
    ("bran ring 3", "The ring, for 3 rounds"),
    ("rations +20", "More food for the party. “rations 20” sets it."),
    ("rations +1d6 forage", "Rolled food, and where it came from"),
)
