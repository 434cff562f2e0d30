"""The numbers that tune hearing, with their units and what they trade. Those in frames are beside their code, in ear/.

A chance is from 0 to 1. A fit is a likelihood, where 1 is the best that any words could have. A weight multiplies a
fit. A benchmark can override any of them: see tests/benchmarks/tuned.py.
"""


class Segments:
    """Finding speech."""

    QUIET_RMS = 0.006  # the detector gets the room's lulls at this level. Higher finds softer words, and far voices
    GAINS = (0.25, 8.0)  # the least and most gain for that. Wider suits odder microphones, and amplifies hiss
    RISE, FALL = 1.01, 0.2  # of the lulls' power, each frame. Quicker follows the room, and speech too
    ONSET, SUSTAIN = 0.2, 0.15  # chances at which speech starts and lasts. Lower finds softer words, and far voices
    ONSET_POWER, SUSTAIN_POWER = 2.5, 2.0  # times the noise. Lower makes a party's babble one endless utterance
    FADED = 1e-3  # of its peak power, where a word ends in a silent room. Higher is quicker, and clips endings
    STILL_FRAMES = (
        12  # no louder than the lulls, after which the detector rests. Fewer is cheaper, and it forgets the room
    )
    RUMBLE_HZ = 165  # the middle of the filter's slope. Higher stops more of a bass line, and of a deep voice
    RUMBLE_SHARE = 0.45  # of an utterance's power, from which the engine too gets it filtered. Lower dulls voices
    CLOSING_WORD_S, CLOSING_SENTENCE_S = 0.25, 0.8  # of silence. Shorter answers sooner, and cuts at a breath
    CLOSING_DOUBT_S = 0.48  # the same for what was not expected. Shorter takes the start of a remark for an answer
    CLOSING_THOUGHT_S = 2.5  # and for a sentence that is plainly unfinished. Shorter cuts a rule at a pause for thought
    HEAD_START_S = 0.16  # before a sentence closes, to write it down. Longer is quicker, and does so at each breath
    CHATTY_DOUBT_S = 0.15  # added to that wait at a chatty table
    LONGEST_WORD_S = 1.3  # longer is not weighed until it has closed. Longer is quicker, and weighs talk many times


class Calls:
    """Finding what is meant for the host inside running talk."""

    TALK_S, BREAK_S = 0.9, 0.7  # speech this long with no such break is talk, and wakes the finder. Shorter costs time
    LEAST, SURE = 0.05, 0.7  # chances to be weighed, and to be weighed a frame sooner. Lower costs time
    GAP_DB, OVER_NOISE_DB = 20, 6  # a lull this far under a call, or this near the noise, is a gap before it
    RAISED_DB = 1.5  # over the words before, for a doubtful call with no gap. Lower takes the end of a sentence for one
    PLAIN = 0.45  # chance from which a call needs neither. Lower takes the end of a sentence for one
    RAISED_POWER, RAISED_S = 1.7, 0.4  # times the talk's, and for how long, for a Jack rule. Lower takes talk for one
    LOWERED_S = 0.7  # without a raised syllable, for it to be over. Shorter cuts it at a breath


class Pace:
    """Keeping up, on a machine that is slow or busy."""

    OPINION_S, VOICE_S = 0.5, 1.0  # that other speech has waited, to do without these looks. Higher answers later
    OVERDUE_S = 2  # for sound to be let go unheard, and as much again for each second spoken. A player repeats by then
    LOSSES, LOSSES_WITHIN_S = 3, 60  # of such sound, to tell the table. Fewer complains of one hiccup


class Phones:
    """Moonshine's scoring of phones."""

    PHONE_BONUS = 3.0  # weight a phone, undoing the head's own prior against long words. Less hears "oh" in everything
    WILD_PHONE = 0.15  # weight a phone of unknown speech. Higher takes fewer sentences for commands, and misses more
    TALK = 0.03  # weight of unknown speech as a whole. With WILD_PHONE, it puts three phones at a fit of 1e-4
    BEAM, MOST_ENTRIES = 128, 128  # prefixes followed on each level, and words kept. More is slower, and finds rarer
    FLOOR, FILLER_FLOOR = 1e-7, 1e-2  # fits below which a word or a filler is dropped. Lower is slower, and finds more
    SURE_BLANK = 0.995  # chance above which silent frames are merged. Lower is quicker, and loses faint phones
    WAYS_TO_SAY = 4  # pronunciations of a phrase. More cover more accents, and take longer to prepare


class Opinion:
    """The decoder's second opinion."""

    LONGEST_WORD = 8  # phones. It expects one word, so more wastes time
    STEPS = ((8, 7.0), (4, 3.0), (2, 2.0))  # spellings followed at each step, and their margin in nats. More is slower
    UNTRIED_TOKEN = -2.0  # nats for a token that was not reached. Higher favours long words
    PROPOSALS, CANDIDATES = 12, 40  # words that it adds, and that it scores. More is slower, and finds rarer
    HEAD_WEIGHT, DECODER_WEIGHT = (
        0.48,
        0.6,
    )  # exponents of the two opinions. A larger sum is surer, and errs more
    FREQUENCY_WEIGHT = 0.4  # share of a word's frequency taken out of its score. Higher favours rare words
    RAREST_ZIPF, EXPECTED_ZIPF = 3.0, 8.0  # what rare and expected words count as. Higher gives them more of the steps


class Vosk:
    """Reasoned, not fitted: no English model has been run."""

    DECOYS = 2000  # words. More reject more talk, and make each grammar slower to build and to search
    ALTERNATIVES = 30  # sentences. Fewer hide a word's rivals behind its variants with a stray "the"
    UNKNOWN_SHARE = 0.02  # of a grammar, for the unknown word. More swallows commands said in noise
    BLIND = 2.0  # talk's least fit, times the decoys: a grammar matches anything. Higher asks more, and errs less
    FREE_TALK = 1e-5  # talk's least fit after a search of all words. Higher leaves no room for a rare answer
    STAND_IN = 0.02  # weight of a decoy as talk, for all that sound like it. Higher ignores more
    COMMON_WORD = 3e-4  # weight of each further stray word. Higher lets strings of short words fit any sound
    EMPHASIS = 5  # listings of an expected sentence for each decoy's one. More is slower, and hides the decoys


class Priors:
    """Chances that a command is the next thing said. Higher hears it sooner, and mistakes more talk for it."""

    DUE, LIKELY, USUAL, RARE = 0.5, 0.05, 0.004, 0.0005
    AGAIN_S = 1.0, 8.0  # after words that came to nothing, for the same to be a second try. Sooner is the same sound
    RETOLD_S = 10, 25  # within which a report is the same one, and may be. Longer lets a second breach off
    JUST_CALLED_S = 12  # for which the host's call is fresh, and what it called for is due


class Costs:
    """What each outcome costs the table, in questions. With the chances, these alone choose to act, ask or let go."""

    # An act that was not meant, by what is at stake in it. Higher asks sooner.
    REQUEST = 4  # the host talks over the table for nothing, or settles a doubt wrongly and harmlessly
    ANSWER = 4  # a player is spared their turn
    MOVE = 5  # somebody has to say "undo"
    OPENING = 9  # a whole round goes wrong, or an evening's name
    DRINK = 12  # it cannot be undrunk. Also the end of a game
    UNFAIR = 1000  # a fair answer is penalised. A table forgives that least
    LET_OFF = 6  # a foul passes. Higher asks about more fair answers
    # Silence, at what the whole table is waiting for, and at anything else for the host. Higher asks about more talk.
    MISSED, MISSED_ASIDE = 8, 4.5
    # Asking.
    IN_VAIN = 2  # on top of a question that gets a no. Lower nags
    AGAIN = 2.5  # to have to say it again, which may fail again. Lower guesses less
    SIGN_LEAVES, SIGN_IN_VAIN = 0.6, 0.4  # the share of a silence's cost that a puzzled sound leaves; and one at talk


class Looks:
    """When a closer look is worth its time."""

    FAINTEST_DB = 4  # above the noise, to be heard at all. Lower spends time on every swell of a party
    HOPELESS = 0.003  # chance under which no look would save a reading. Lower is slower
    SETTLED = 0.4  # expected cost of acting, under which none is needed. Lower is slower, and surer
    SLOWNESS = 20  # the same, for each second that a slow machine takes over a word. Lower answers later
    FAR = 0.1  # odds from the room's cues, under which a sentence is not read. Lower costs time on talk
    MOST_READINGS = 8  # from one reader. More is slower, and adds little


class Lengths:
    """Of utterances."""

    WORD_S, SENTENCE_S = 0.8, 1.6  # between these a word becomes a sentence
    PHONE_S = 0.16  # a slow phone. Longer takes a word with voices behind it for a sentence
    FEWEST_PHONES = 5  # to be written down. Fewer costs time on every word
    LONGEST_S, LONGEST_IN_CHAT_S = 5.5, 3.6  # longer is talk, at a quiet table and at a chatty one. Longer costs time


class Words:
    """How likely each word is as an answer."""

    ANSWER_EXPONENT, ANSWER_CEILING = 0.45, 4.8  # of its frequency, and in Zipf. Higher favours common words
    FUNCTION_WORD, FUNCTION_SHARE = 5.9, 0.3  # above this Zipf a word has this weight. Higher takes "the" for one
    CLEAR_FIT, LOOK_ALIKE = 0.03, 200  # a word that fits this well, and this much better than "draw", puts it in doubt
    CLEAR_DB = 31  # over the noise, from which twice as well is enough for that. Lower doubts more accents
    MOST_CANDIDATES = 150  # rhymes that are expected. More is slower; the rest are heard as any English word is
    EARLIER_WEIGHT, EARLIER_FLOOR = 0.6, 1e-4  # exponent and least fit of an earlier try, which may have been talk


class Levels:
    """What is remembered of the room."""

    AT_THE_TABLE_DB = 7.5  # above the noise, for talk to be this table's. Lower counts the next room's too
    RUN_ON_S, BREATH_S = 0.7, 0.4  # speech this soon after other speech runs on from it; after talk, a breath later
    TALK_S = 1.0  # of speech that came to nothing, to count as talk. Shorter counts a misheard word
    CHATTY_S = 2.5  # of recent talk, from which a table is chatty; wholly so at twice that
    MOST_TALK_S, TALK_FADES_S = 12, 40  # that is remembered, and over how long it fades. Longer doubts words for longer
    PAUSE_S, SAME_VOICE_DB = 1.0, 10  # within which speech may be the rest of a sentence. Wider joins two people's
    TOO_LOUD_DB, QUIET_ENOUGH_DB = 11, 12.5  # voices over noise, to hand rounds over and back. Lower judges in a din
    USUAL_LEVEL_DB = -24.5  # of full scale, for voices until some are heard. Lower hands rounds over sooner
    NOISE_SECONDS = 8  # over which the noise is judged. Fewer lets one cheer change it


class Names:
    """A player's name."""

    FLATNESS = 100  # ranks added to each listed name's. Higher gives rare names more of a chance
    GUESSES = 2  # before it offers another way. More is tiresome, and so is spelling
    FOLLOWED = 4  # beginnings of a spelling. More is slower, and recovers from a misheard letter
    UNLISTED = 0.3  # share of spelled names that no list holds. Lower bends a spelling to a listed name
    EARLIER_TRIES = 10  # weight of the name that was likeliest when said aloud. Higher repeats that mistake


class Rulings:
    """An answer in a round."""

    NEAR_RHYMES, INVENTED = 0.04, 0.003  # shares of near and of made-up rhymes. Higher hears more of them
    UNLISTED = 0.1  # likewise for an answer that the category's list lacks
    OPENINGS, UNKNOWN = 3, 0.1  # rimes kept for an unsure first word, and the chance of none. Lower lets off fewer
    REMEMBERED, MOST_REMEMBERED = 0.8, 16  # exponent and count of what an answer may have been. Flatter asks more
    SURE_WORD = 0.95  # chance to read an answer back. Lower reads back wrong words
    SAID_BEFORE = 0.8  # chance above which a heard word is taken as said. A transcript's words get just this
    RARE_WORD = 1e-5  # chance of a word that the lexicon lacks. Higher takes more talk for an answer


class Familiar:
    """The table's own way with a word. The likeness of two sounds is a cosine."""

    KEPT = 4  # sounds of each word. More is steadier, and slower
    BY_CHANCE = 0.32  # likeness that says nothing. Lower hears the word sooner, and hears it in talk
    WEIGHT, SUREST = 18, 3  # nats for each unit above that, and their limit. Higher takes a look-alike for the word


class Voices:
    """Telling voices apart. The likeness of two prints is their cosine."""

    KEPT = 12  # prints of each player. More is steadier, and slower to follow a change of seat or of voice
    FOR_A_FRIEND = 0.4  # weight of a "draw" or a name, against an answer's. Higher learns sooner, and learns friends
    NOT_LEARNED = 0.1  # odds of the voice below which such a word was a friend's. Higher keeps first impressions
    KNOWN = 1.5  # weight of prints from which a player's words can be doubted. Lower doubts sooner, and errs more
    PROOF, LEAST_GAP = 3.0, 0.6  # in errors and in spreads, by which own prints must be more alike. Lower trusts luck
    LEAST_SPREAD = 0.1  # of likeness. Lower is too sure after a few prints that happen to agree
    LASTING = 0.5  # share of that spread's variance that more prints do not average out
    BOLDNESS, SUREST = 1.0, 8  # exponent on the odds, and their limit in nats. Higher is surer, and errs more
    MISLABELLED = 0.25  # chance that an answer was in another's voice. Higher needs more of them
    DISGUISED = 0.02  # chance that a player does not sound like themselves. Lower ignores more funny voices
    ONLOOKERS = 1.0  # voices that are no player's. More names a player less often
    GUESS = 0.6  # chance to name a speaker in a question. Lower names the wrong one
    HECKLES = 0.15  # to each word from the player who is up. Higher stops more of both
    OWN = 20  # the most that their own voice adds to a word's odds. Higher takes their "um" for one


class Spotting:
    """Forbidden words in running talk. Each looser number notices more of them, and costs time or false alarms."""

    PROPOSED, WRITTEN = 1.25, 2.5  # nats a phone below the best path, to transcribe the talk, and to believe that
    LONG, PLAIN = 6, 0.4  # phones, and nats a phone, for a word to need no transcript
    GAP, ALONE = 5, 10  # blank frames on each side of a word that stands alone, and its nats, to be heard again
    WORD, ALL_WORDS = 0.02, 0.05  # chances that such a word is a given forbidden one, and any of a long list
    RAREST_ZIPF = 4.0  # what a rare word counts as, in sharing those out
    EXPONENT, NOISE = 0.8, 0.01  # on the frequency of each other word, and the weight of no speech
    HOPELESS, SURE = 0.003, 0.5  # chances for a second opinion, and for a question


class Plain:
    """Sentences that are not in the phrasebook."""

    NEGLIGIBLE = 0.002  # chance below which a label counts as talk. Lower is slower
    MOST_WORDS, MOST_LETTERS = 30, 300  # longer is talk. Longer costs time
    SAME_SUBJECT = 0.5  # likeness from which a deed is about a rule. Lower takes gossip for reports
    SAME_THING = 0.8  # likeness from which two unlisted answers may be one. Lower asks more
    MISHEARD_AS = 0.55  # share of phones for "not bears, beers" to be a correction. Lower takes heckles for them


class Sentences:
    """The search for a sentence's transcripts."""

    BEAM, TRIED, MARGIN = 4, 20, 9.0  # drafts followed, tokens tried for each, and nats below the best. More is slower
    LEANING = 1.0  # weight of the game's usage. Higher mends more mishearings, and bends more talk to commands
    EXPECTED = 4.0  # nats for a draft that holds a rhyme, or a listed answer. Higher finds them in banter
    WORD = 0.5  # nats that each word costs. Lower adds small words that nobody said
    PHONES, UNFINISHED = 0.25, 4  # weight of the head's phones, and their nats at most against a word that may go on
    LEAST_PHONE, UNKNOWN_PHONE = 1e-5, 0.15  # least fit of a phone, and the fit of one in a word that has no sound
    DRAFTS, RIVALS = 5, 3  # that are read, and nats under the best to which they are followed. More is slower
    DOUBT = 1.5  # nats for odds of e between two drafts. Higher asks more, and errs less
    NEGLIGIBLE = 0.04  # chance under which a draft is not read. Lower is slower
