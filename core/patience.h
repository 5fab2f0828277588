/* patience.h: an exact solver for Klondike solitaire, with hints and ratings. MIT licence.
 *
 * Add patience.c to your program, and link the maths library (-lm). It is C99, and needs nothing else.
 *
 *     patience_rules rules = {3, 0, 1};          // draw 3, unlimited passes, cards may leave the foundations
 *     patience_effort effort = {0};              // the default limits
 *     patience_position position;
 *     patience_deal(&position, 19, &rules);
 *     if (patience_decide(&position, &effort) == PATIENCE_OK) puts("It can be won.");
 *
 * The game is the standard one: seven piles, built down in alternating colours, where any part of a run may move, and
 * only a king may fill an empty pile.
 *
 * Every function returns a status. None of them aborts, prints or keeps anything between calls, and all memory is
 * given back before a call returns. There are no globals, so any number of threads may call at once. A call needs up
 * to 256 KB of stack. The same question always gets the same answer, on every platform.
 */

#ifndef PATIENCE_H
#define PATIENCE_H

#include <stddef.h>
#include <stdint.h>

/* To build a Windows DLL with MSVC, define this as __declspec(dllexport). */
#ifndef PATIENCE_API
#define PATIENCE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses ---------------------------------------------------------------------------------------------------- */

typedef int32_t patience_status;

enum {
    /* Answers. PATIENCE_OK is 0, so compare a status with these names, and never test it as true or false. */
    PATIENCE_OK = 0,          /* The call did what was asked. For a verdict, the position can be won. */
    PATIENCE_UNWINNABLE = 1,  /* It is proved that no play wins. */
    PATIENCE_UNDECIDED = 2,   /* The limit on states came first. This never means that the game is lost. */

    /* Errors, which are all below 0. */
    PATIENCE_BAD_ARGUMENT = -1,  /* A pointer is NULL, or a number is outside its range. */
    PATIENCE_BAD_RULES = -2,
    PATIENCE_BAD_CARDS = -3,     /* The cards are not one whole deck. */
    PATIENCE_BAD_PILES = -4,     /* No game leads to these piles. */
    PATIENCE_BAD_STOCK = -5,     /* The stock and the waste hold too many cards, or too many redeals were used. */
    PATIENCE_UNSEEN_CARDS = -6,  /* The answer needs a card that is given as PATIENCE_UNSEEN. */
    PATIENCE_ILLEGAL_MOVE = -7,
    PATIENCE_BAD_WEIGHTS = -8,   /* They are damaged, or are not the ones that patience_weights_name names. */
    PATIENCE_NO_ROOM = -9,       /* The array for the moves is too short. *count is the length that it needs. */
    PATIENCE_NO_MEMORY = -10,    /* The system refused memory that was within the limit. */
    PATIENCE_FAULT = -11         /* The solver's own check of its answer failed. Please report the position. */
};

/* A status in English, for a log. The text is constant, so don't free it. */
PATIENCE_API const char *patience_status_text(patience_status status);

/* ---- Cards, positions and moves ---------------------------------------------------------------------------------- */

/* A card is a number from 0 to 51: 4 * (rank - 1) + suit. The rank runs from 1 for an ace to 13 for a king, and the
 * suits are 0 for clubs, 1 for diamonds, 2 for hearts and 3 for spades. So the seven of hearts is 4 * 6 + 2 = 26. */
enum {
    PATIENCE_UNSEEN = 62,  /* A card that you don't know. A lone one is worked out from the other 51. */
    PATIENCE_NO_CARD = 63  /* The card of a draw or a redeal. */
};

/* Vegas rules are {1, 1, 1} or {3, 3, 1}. */
typedef struct patience_rules {
    int32_t draw;        /* How many cards a draw turns, from 1 to 24. */
    int32_t passes;      /* How many trips through the stock are allowed, up to 1,000,000; or 0 for no limit. */
    int32_t worry_back;  /* 1 if a card may come back from a foundation to a pile, and 0 if not. */
} patience_rules;

/* A position is plain data, of 224 bytes with no padding. You may copy it, store it, or fill it in from your own game.
 * The entries of an array past its size are ignored. */
typedef struct patience_position {
    patience_rules rules;
    int32_t redeals_used;    /* How often the waste has been turned over to be the stock again. */
    uint8_t foundations[4];  /* The top rank of clubs, diamonds, hearts and spades; 0 for an empty foundation. */
    uint8_t pile_size[7];    /* How many cards each pile has, face down or face up. */
    uint8_t face_down[7];    /* How many of those lie face down. */
    uint8_t piles[7][20];    /* Each pile from its bottom card, so the face-down cards come first. */
    uint8_t stock_size;
    uint8_t waste_size;
    uint8_t stock[24];       /* stock[0] is drawn FIRST. Many programs keep their stock the other way round. */
    uint8_t waste[24];       /* waste[waste_size - 1] is on top, and can be played. */
} patience_position;

/* The places of a move. The piles are 0 to 6. */
enum { PATIENCE_WASTE = 7, PATIENCE_FOUNDATION = 8, PATIENCE_STOCK = 9 };

/* A card goes from one place to another, with any run that lies on it. A face-down card that is left on top of its
 * pile turns up by itself.
 *
 *     a draw     {PATIENCE_NO_CARD, PATIENCE_STOCK, PATIENCE_WASTE}
 *     a redeal   {PATIENCE_NO_CARD, PATIENCE_WASTE, PATIENCE_STOCK}
 */
typedef struct patience_move {
    uint8_t card, from, to;
} patience_move;

/* The functions that give moves take an array `moves` with room for `capacity` of them, and set *count to how many
 * they wrote. This capacity is always enough. One of 1,000 has been enough for every deal that we have tried. */
enum { PATIENCE_MAX_MOVES = 16384 };

/* Deals the game that the Python package and the `solve` command call random:NUMBER. Every number is a deal, and a
 * number names the same deal in every release. */
PATIENCE_API patience_status patience_deal(patience_position *position, uint64_t number, const patience_rules *rules);

/* PATIENCE_OK if a game could lead to the position, and otherwise what is wrong with it. Every function below makes
 * this check first. */
PATIENCE_API patience_status patience_check(const patience_position *position);

/* Plays a move. If that is illegal, the position stays as it was. The game is won when every foundation is 13. */
PATIENCE_API patience_status patience_play(patience_position *position, const patience_move *move);

/* Lists every move that the rules allow, however pointless. */
PATIENCE_API patience_status patience_legal_moves(
    const patience_position *position, patience_move *moves, int32_t capacity, int32_t *count);

/* ---- Searches ---------------------------------------------------------------------------------------------------- */

/* The limits of a search, and what it used. With all zeros, or a NULL pointer, the defaults apply.
 *
 * A state is a position that the search visits, at a few million a second. Half of all deals need under 100, and a
 * very few need millions. A search that has too little memory forgets things, and may need far more states. */
typedef struct patience_effort {
    uint64_t max_memory;  /* In bytes, at least 16 MiB. The default is 32 MiB. A call takes only what it needs. */
    uint64_t max_states;  /* The default is 10,000,000. UINT64_MAX is no limit. */
    uint64_t states;      /* Set by the call: how many states it counted towards max_states. */
} patience_effort;

/* The verdict for a player who knows every card: PATIENCE_OK if some play wins, PATIENCE_UNWINNABLE if none does, or
 * PATIENCE_UNDECIDED. It takes about a tenth of a millisecond on average. */
PATIENCE_API patience_status patience_decide(const patience_position *position, patience_effort *effort);

/* The same verdict. With PATIENCE_OK come the moves of a win, which have been replayed by the rules. It is typically
 * within a tenth of the shortest, and takes a millisecond or two more than the verdict. */
PATIENCE_API patience_status patience_solve(
    const patience_position *position, patience_effort *effort, patience_move *moves, int32_t capacity, int32_t *count);

/* The same verdict. With PATIENCE_OK comes a difficulty from 0 to 1: the share of 200 games that a casual player loses,
 * who sees no face-down card. Up to 0.25 is easy, up to 0.75 is medium, and the rest is hard. Deals that this player
 * never wins are put in order between 0.995 and 1. That player is a program, so people may rank deals differently. */
PATIENCE_API patience_status patience_difficulty(
    const patience_position *position, patience_effort *effort, double *difficulty);

/* ---- Fair hints -------------------------------------------------------------------------------------------------- */

/* Hints are chosen by a small neural network, whose weights come in a file of 1 MB for each family of rules. This
 * gives the name of the file that the rules need, such as "three.bin", or NULL if they are not valid. An app with one
 * set of rules ships one file. */
PATIENCE_API const char *patience_weights_name(const patience_rules *rules);

/* What the hints may know of the stock. */
enum {
    PATIENCE_STOCK_AS_USUAL = 0,  /* Known if passes are unlimited, as a look through it is then free; else hidden. */
    PATIENCE_STOCK_KNOWN = 1,
    PATIENCE_STOCK_HIDDEN = 2     /* A card is unknown until it has been drawn. After a redeal, all are known. */
};

/* A plan: the moves to make now, up to and including the one that shows a new card, or up to the win. Play ALL of its
 * moves, and then ask again. If you ask again after each move, the next plan may undo the last one's start.
 *
 * The plan uses no face-down card, so two positions that look the same get the same plan. You may give those cards as
 * they are, or as PATIENCE_UNSEEN. The face-up cards and the whole waste must be known.
 *
 * `weights` and `weights_size` are the bytes of the file that patience_weights_name names.
 *
 * PATIENCE_OK comes with at least one move, unless the game is won. It doesn't say that the game can still be won.
 * PATIENCE_UNWINNABLE means that the player is stuck: no play shows another card, or wins. */
PATIENCE_API patience_status patience_advise(
    const patience_position *position, int32_t stock, const void *weights, size_t weights_size, patience_effort *effort,
    patience_move *moves, int32_t capacity, int32_t *count);

#ifdef __cplusplus
}
#endif

#endif
