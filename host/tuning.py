"""Every number that tunes hearing, with its unit and what it trades.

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
    PROMPT_FIT = 0.03  # from which a sound is what was expected. Lower is quicker, and takes more talk for an answer
    PROMPT_FIT_CHATTY, CHATTY_DOUBT_S = 0.3, 0.15  # at a chatty table: of the best word's fit, and added to the wait
    LONGEST_WORD_S = 1.3  # longer is not weighed until it has closed. Longer is quicker, and weighs talk many times


class Calls:
    """Finding what is meant for the host inside running talk."""

    TALK_S, BREAK_S = 0.9, 0.7  # speech this long with no such break is talk, and wakes the finder. Shorter costs time
    LEAST, SURE = 0.05, 0.7  # chances to be weighed, and to be weighed a frame sooner. Lower costs time
    GAP_DB, OVER_NOISE_DB = 20, 6  # a lull this far under a call, or this near the noise, is a gap before it
    RAISED_DB = 1.5  # over the words before, for a doubtful call with no gap. Lower takes the end of a sentence for one
    CLEAR_ODDS = 0.4  # from which it is a clear call. Lower asks about more talk
    SCRAP, MISCUT = 0.5, 0.3  # weight of a word of talk there, and its share that is any word. Higher ignores players
    SURE_AGAINST = 0.4  # of CLEAR_ODDS, for a yes or no that costs something. Lower takes a "yeah" in talk for one
    PLAIN = 0.45  # chance from which a word that was lost in talk is asked about. Lower nags
    COMMON, A_REMARK = 3e-4, 0.3  # unless a word with this share of all talk fits this well. Higher nags
    YOUNG_S, IN_A_SENTENCE = 2.6, 0.03  # one this early in talk at a quiet table has these odds. Higher takes scraps
    REACTION_S, TOO_SOON = 1.3, 0.1  # one this soon after a move has these odds. Longer loses a quick answer
    RAISED_POWER, RAISED_S = 1.7, 0.4  # times the talk's, and for how long, for a Jack rule. Lower takes talk for one
    LOWERED_S = 0.7  # without a raised syllable, for it to be over. Shorter cuts it at a breath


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
    JUST_CALLED_S = 12  # for which the host's call is fresh, and what it called for is due


class Words:
    """How likely each word is as an answer."""

    ANSWER_EXPONENT, ANSWER_CEILING = 0.45, 4.8  # of its frequency, and in Zipf. Higher favours common words
    FUNCTION_WORD, FUNCTION_SHARE = 5.9, 0.3  # above this Zipf a word has this weight. Higher takes "the" for one
    MOST_CANDIDATES = 150  # rhymes that are expected. More is slower; the rest are heard as any English word is


class Levels:
    """Whether a voice came from this table."""

    NEAR = 0.5  # odds, against a clear voice's, from which it did. Lower spends more time on far ones
    FAINTEST_DB = 4  # above the noise, to be weighed at all. Lower spends time on every swell of a party
    AT_THE_TABLE_DB, SOFTNESS_DB = 7.5, 0.9  # above the noise for even odds, and the slope. Higher ignores soft players
    FAR_BELOW_DB, CLEAR_DB = 11, 14  # under the table's voices, and not this clear of the noise, a voice is far
    FAR = 0.02  # odds of such a voice. Lower ignores the next room, and a player who mutters
    RUN_ON_S, RUN_ON = 0.7, 0.05  # speech this soon after other speech has these odds. Lower loses a quick "draw"
    SENTENCE_S, BREATH_S = 1.0, 0.4  # after this much talk, those odds fade over a breath. Longer ignores more
    CHATTY_S = (
        2.5  # of recent talk, from which a table is chatty; wholly so at twice that. Lower doubts lone words sooner
    )
    MOST_TALK_S, TALK_FADES_S = 12, 40  # that is remembered, and over how long it fades. Longer doubts them for longer
    UNDER_TALK_DB, HALVING_DB = 2, 1.5  # from this far under that talk, each step halves a word's odds,
    MUTTERED = 0.1  # down to this. Lower ignores a soft player at a loud table
    TOO_LOUD_DB, QUIET_ENOUGH_DB = 11, 12.5  # voices over noise, to hand rounds over and back. Lower judges in a din
    USUAL_LEVEL_DB = -24.5  # of full scale, for voices until some are heard. Lower hands rounds over sooner
    NOISE_SECONDS = 8  # over which the noise is judged. Fewer lets one cheer change it


class Weighing:
    """What else a sound may be. Raising a weight ignores more of that, and more players too."""

    TALK, NOISE, REMARK = 1.0, 0.01, 0.012  # weights of a sentence, of no speech, and of "come on"
    FILLER_ALONE = 0.1  # of a filler's share, for an "um" and then a pause
    SWELL_DB, SWELL_STEP_DB, LOUD_NOISE = (
        9,
        2,
        0.1,
    )  # above this, each step lowers NOISE, down to this share
    OPENING_REMARK = 0.05  # of REMARK, when any word may open a Rhyme
    LONE_WORD, CALLED_ON = 0.015, 0.002  # weights of a word not for the host, and the same while an answer is awaited
    CHATTY = 0.5  # the same weight at a table that has been chatting
    FAR_WORD = 0.03  # weight of a word from across the room, where nobody waits for anyone
    SHORT_TALK, WORD_S, SENTENCE_S = 0.05, 0.8, 1.6  # weight of a short sound that is no word, fading between these
    SCRAP_FIT, SCRAP = 1e-3, 0.6  # in a round, what nothing fits this well counts as this much of a sentence
    PHONE_S = 0.16  # a slow phone. Longer takes a word with voices behind it for a sentence
    HOPELESS, SETTLED = 0.003, 0.9  # chances between which a word gets a second opinion. Wider is slower, and surer
    SETTLED_PENALTY, SETTLED_ANSWER = 0.999, 0.7  # the upper chance for a penalty, and for an answer
    SETTLED_FIT = 0.2  # against the best English word, under which no command is settled. Higher is slower
    DISTRUST_CHATTY = 0.7  # the same as the next, for an answer at a chatty table
    DISTRUST = 0.35  # exponent on a command that fits worse than some word. Higher rejects look-alikes, and accents


class Hearing:
    """Acting, asking or ignoring. A lower chance acts or asks sooner, and is more often wrong."""

    SURE_REQUEST, SURE_MOVE, SURE_PENALTY = 0.75, 0.8, 0.96  # chances for what costs nothing, a move, and a drink
    SURE_REPLY, SURE_REPLY_AGAINST = 0.6, 0.95  # chances for a yes or no in the player's favour, and not
    LONE_REQUEST = 0.5  # the first of those, at a quiet table. Lower answers more stray words
    WORTH_ASKING = 0.3  # chance for a question
    WORTH_A_SENTENCE = 0.2  # odds of a call in talk, for more than a word of it to be weighed. Lower costs time
    WORTH_A_SIGN = 0.1  # chance for a puzzled sound, at a quiet table
    WORTH_A_WORD = 0.85  # odds that a voice is near, for a question
    GIVEN = 0.5  # chance that an answer was given at all
    POOR_FIT, POOR_FIT_PENALTY = 0.005, 0.04  # against the best English word. Below these, at most a question
    CLEAR_DB, POOR_FIT_CLEAR = 31, 0.5  # over the noise, and a draw's least fit there. Higher asks about more accents
    UNBIDDEN_FIT = 0.5  # at a chatty table, for a lone word that was not called for. Higher ignores more reports
    CLEAR_WORD = 0.03  # fit from which another word was clearly said there. Lower asks about a mumbled "draw"
    BEST_FIT = 0.9  # the same for a penalty in a round, where "bass" may really have been said, and not "pass"
    LEAST_RIVAL = 0.1  # fit of a word that the host does not know. Higher doubts poor fits more
    AGREEMENT = 1000  # odds added when the decoder writes the same sentence. Higher trusts it more
    LONGEST_COMMAND_S = 4.0  # longer is talk, and is not weighed. Longer costs time
    SHORTEST_PHRASE_S, SHORTEST_RULE_S, SHORTEST_STATEMENT_S = 0.6, 0.5, 1.2  # shorter takes grunts for them
    CORRECTION_S = 0.7  # that "no, I said" takes. Longer loses a short rule after it
    SAID_AGAIN = 0.02  # chance that a question gets the word again. Higher takes more talk for it
    FREE_SPEECH = 4  # weight of a sentence when one is owed. Higher takes more talk for it
    LONGEST_AT_CHATTY = 2  # words of an unlisted answer, at a chatty table. More takes scraps of talk for titles
    UNEXPLAINED = 0.01  # of talk's fit, under which an answer is transcribed. Higher is slower, and finds more titles
    EARLIER_WEIGHT, EARLIER_FLOOR = 0.6, 1e-4  # exponent and least fit of an earlier try, which may have been talk


class Openings:
    """A Rhyme's first word, and a category."""

    SURE_RHYME, WORTH_ASKING = 0.9, 0.15  # chances to announce a rhyme, and to offer it. Lower asks less, and errs more
    SECOND_GUESS = 0.4  # chance to offer another straight after a "no". Lower saves a try, and guesses worse
    SYLLABLE = 0.3  # weight of each syllable. Lower mishears a long first word as a short one
    CONSIDERED = 60  # words. More is slower, and adds little
    KNOWN_CATEGORY = 0.6  # share of categories that have a list. Higher bends an odd one to a listed one
    WRITTEN = 1e-4  # weight of what the decoder wrote. Higher prefers it to a listed category
    LEAST_CATEGORY = 0.01  # of talk's fit, for a word to be the category. Lower takes more talk for one


class Names:
    """A player's name."""

    SURE_NAME = 0.9  # chance to seat it unasked; it is read back in any case. Lower needs more corrections
    UNLISTED_NAME = 0.01  # weight of a name that no list holds. Higher offers more made-up spellings
    FLATNESS = 100  # ranks added to each listed name's. Higher gives rare names more of a chance
    GUESSES = 2  # before it asks for a spelling. More is tiresome, and so is spelling
    FOLLOWED = 4  # beginnings of a spelling. More is slower, and recovers from a misheard letter
    UNLISTED = 0.3  # share of spelled names that no list holds. Lower bends a spelling to a listed name
    EARLIER_TRIES = 10  # weight of the name that was likeliest when said aloud. Higher repeats that mistake


class Rulings:
    """An answer in a round."""

    REPEATS, MISSES, NEAR_RHYMES = 0.1, 0.25, 0.04  # chances of each, before it is heard. Higher hears more of them
    INVENTED, UNLISTED = 0.003, 0.1  # likewise for a made-up rhyme, and an answer that the category's list lacks
    UNLISTED_REPEATS = 0.025  # REPEATS where there is no list. Higher queries any word near an earlier one
    SURE_REPEAT, SURE_MISS = 0.997, 0.999  # chances to rule a foul. Lower penalises fair answers
    DOUBT_REPEAT, DOUBT_MISS, DOUBT_AGAIN = 0.22, 0.35, 0.6  # chances to ask, and to ask again. Lower asks more
    REMEMBERED, MOST_REMEMBERED = 0.8, 16  # exponent and count of what an answer may have been. Flatter asks more
    SURE_WORD = 0.95  # chance to read an answer back. Lower reads back wrong words
    SAID_BEFORE = 0.8  # chance of a spoken answer, for typed text to repeat it. Lower penalises fair answers
    OTHER_OPENING = 0.8  # chance that a first answer rhymes with another opening word. Lower forgives misses
    RARE_WORD = 1e-5  # chance of a word that the lexicon lacks. Higher takes more talk for an answer
    NEGLIGIBLE = 1e-6  # of the best fit. Higher is quicker, and overlooks faint repeats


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
    GUESS, SURE = 0.6, 0.9  # chances to name a speaker in a question, and to take "I" for them


class Heckles:
    """Odds, from the voice alone, that a word came from the player who owes it. Higher stops more of both."""

    IGNORED, TAKEN = 0.05, 0.55  # between these, the host asks
    PENALISED = 0.9  # the upper odds for a word that may cost a drink. No evidence at all gives 1
    SAID_AGAIN = 0.7  # the least for a word that comes a second time
    OWN_VOICE, OWN_TALK = 30, 6  # the most by which they favour a word over noise, and over talk. Higher takes an "um"
    LONGEST_WORD_S, DRAWN_OUT_S = 1.0, 2.2  # that they favour, and the same with voices behind it. Longer costs time
    LOST = 2  # from which a word that cannot be made out is asked about. Lower nags
    ANSWER_INSTEAD = 0.3  # chance that the player just answers, when asked about a heckle. Higher takes more talk
    SAME_WORD = 0.05  # chance of a reading that both tries must share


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
    """Sentences that are not in the phrasebook. A lower chance acts or asks sooner, and on more banter."""

    SURE_REPLY, SURE_MOVE, SURE_PENALTY = 0.55, 0.7, 0.85  # chances for a yes or no, a move, and a drink
    SURE_TALK = 0.9  # chance above which words are no name, and no statement
    WORTH_ASKING = 0.4  # chance for a question, or for a request, which costs nothing
    KNOWN = 20  # weight of what a list, a rhyme or a rule bears out
    TIMELY = 4  # weight of what the host has just called for, or of a dispute straight after a ruling
    AMBIGUOUS, UNLIKELY = 0.3, 0.03  # weights of words that leave a choice, and of those that hardly fit
    REFUSED = 0.05  # weight of a move that the game would refuse. Higher explains more refusals, to banter too
    NEGLIGIBLE = 0.002  # chance below which a label counts as talk. Lower is slower
    MOST_WORDS, MOST_LETTERS = 30, 300  # longer is talk. Longer costs time
    SAME_SUBJECT = 0.5  # likeness from which a deed is about a rule. Lower takes gossip for reports
    ON_TOPIC = 0.3  # likeness to the category from which a thing is borne out. Lower takes heckles for answers
    IN_A_CLAUSE = 8  # odds added when one clause alone plainly means the same. Higher takes more banter for commands
    TITLE_LIKE = 0.004  # chance from which a title or a lone word gets "Did Ben answer?". Lower asks about heckles
    RULE_LIKE = 0.2  # the least chance of what is worded as a rule. Higher asks about more banter
    CATEGORY_LIKE = 0.04  # the same for a category
    SAME_THING = 0.8  # likeness from which two unlisted answers may be one. Lower asks more


class Sentences:
    """Speech that is written down and read as plain words."""

    FEWEST_PHONES, LONGEST_S = 5, 3.6  # outside these it is not. Wider costs time on talk
    LONGEST_AT_QUIET_S = 5.5  # the same at a table that is not chatting
    PAUSE_S, SAME_VOICE_DB = 1.0, 10  # within which speech may be the rest of a sentence. Wider joins two people's
    BEAM, TRIED, MARGIN = 4, 20, 9.0  # drafts followed, tokens tried for each, and nats below the best. More is slower
    LEANING = 1.0  # weight of the game's usage. Higher mends more mishearings, and bends more talk to commands
    EXPECTED = 4.0  # nats for a draft that holds a rhyme, or a listed answer. Higher finds them in banter
    WORD = 0.5  # nats that each word costs. Lower adds small words that nobody said
    PHONES, UNFINISHED = 0.25, 4  # weight of the head's phones, and their nats at most against a word that may go on
    LEAST_PHONE, UNKNOWN_PHONE = 1e-5, 0.15  # least fit of a phone, and the fit of one in a word that has no sound
    DRAFTS, RIVALS = 5, 3  # that are read, and nats under the best to which they are followed. More is slower
    DOUBT = 1.5  # nats for odds of e between two drafts. Higher asks more, and errs less
    NEGLIGIBLE = 0.04  # chance under which a draft is not read. Lower is slower
    MISHEARD = 0.5  # weight of a draft that is talk. Lower finds more commands in a poor transcript, and in banter
    LEAST_AGREEMENT, GOOD_AGREEMENT = 0.35, 0.55  # shares of phones, for a question and a move. Lower acts on noise
    UNCALLED = 0.7  # odds, between cards, that it is for the host, against a typed line's. Higher acts on more talk
    PLAINLY_TALK = 0.97  # chance of talk, on a first draft, at which a chatty table's is dropped. Higher costs time
    SECONDED = 30  # odds added to a transcript by the phrase that means the same, times its chance. Higher errs more
    BENEFIT = 2  # odds added to one that is not worth a question, at a quiet table. Higher asks about more banter
    OUTWEIGHS = 0.7  # chance of a phrase from which a transcript that differs is not believed. Higher errs more
    WRITTEN = 0.8  # chance that a word is as written. Above Rulings.SAID_BEFORE, a mishearing could cost a drink
