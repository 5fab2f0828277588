/* A libFuzzer target for every function of patience.h. It reads the weights from dist/weights/.
 *
 *     clang -g -O2 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp \
 *         -DSOLVER_DEBUG=1 -Idist tests/core/fuzz.c dist/patience.c -lm -o fuzz
 *     ./fuzz -max_total_time=1800 -len_control=0 -max_len=160
 *
 * Random bytes are hardly ever a possible position. So the input picks a deal, plays some of its moves, and then swaps,
 * hides or overwrites some of the position's bytes.
 */

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "patience.h"

static const uint8_t *input, *input_end;
static patience_move moves[PATIENCE_MAX_MOVES];

static int next(void) { return input < input_end ? *input++ : 0; }

static void disturb(patience_position *position) {
    uint8_t *bytes = (uint8_t *)position, *one = bytes + next() % sizeof *position;
    uint8_t *other = bytes + next() % sizeof *position, before = *one;
    switch (next() % 4) {
    case 0: *one = (uint8_t)next(); break;
    case 1: *one = PATIENCE_UNSEEN; break;
    default: *one = *other, *other = before;
    }
}

static int is_won(const patience_position *at) { return !memcmp(at->foundations, "\15\15\15\15", 4); }

static void play_all(patience_position *position, int32_t count) {
    for (int32_t i = 0; i < count; i++) assert(patience_play(position, &moves[i]) == PATIENCE_OK);
    assert(patience_check(position) == PATIENCE_OK);
}

static void ask_for_a_plan(patience_position *position, patience_effort *effort, int32_t capacity) {
    static unsigned char weights[1 << 21];
    static const char *loaded;
    static size_t size;
    const char *name = patience_weights_name(&position->rules);
    int32_t count;
    if (name && name != loaded) {
        char path[100];
        snprintf(path, sizeof path, "dist/weights/%s", loaded = name);
        FILE *file = fopen(path, "rb");
        assert(file);
        size = fread(weights, 1, sizeof weights, file);
        fclose(file);
    }
    int stock = next() % 4;
    size_t given = size - (next() == 1);
    patience_status status = patience_advise(position, stock, weights, given, effort, moves, capacity, &count);
    assert(status != PATIENCE_FAULT && status != PATIENCE_NO_MEMORY);
    if (status == PATIENCE_OK) {
        assert(count || is_won(position));
        play_all(position, count);
    } else if (status == PATIENCE_UNWINNABLE) {
        assert(patience_decide(position, effort) != PATIENCE_OK);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input = data, input_end = data + size;
    patience_position position, game;
    patience_rules rules;
    patience_effort effort = {0, 0, 0};
    patience_move move;
    patience_status status;
    double difficulty;
    int32_t count;

    int call = next() % 8;
    rules.draw = 1 + next() % 25, rules.passes = next() % 60 * (next() % 2), rules.worry_back = next() % 2;
    effort.max_states = 1 + 16 * (uint64_t)next();
    effort.max_memory = (uint64_t)next() << 22;
    int32_t capacity = next() % 8 ? PATIENCE_MAX_MOVES : next() - 1;
    uint64_t number = (uint64_t)next() << 56;
    if (patience_deal(&position, number | (uint64_t)next(), &rules) != PATIENCE_OK) return 0;

    /* Go some way along a win, which leads to the end of a game, and then play any moves. */
    int along = next();
    if (along % 2 && patience_solve(&position, &effort, moves, PATIENCE_MAX_MOVES, &count) == PATIENCE_OK) {
        play_all(&position, along / 2 < count ? along / 2 : count);
    }
    for (int left = next() % 64; left; left--) {
        assert(patience_legal_moves(&position, moves, PATIENCE_MAX_MOVES, &count) == PATIENCE_OK);
        if (count) assert(patience_play(&position, &moves[next() % count]) == PATIENCE_OK);
    }
    for (int left = next() % 12; left; left--) disturb(&position);

    game = position;
    int is_possible = patience_check(&position) == PATIENCE_OK;
    if (call == 0) {
        move.card = (uint8_t)next(), move.from = (uint8_t)next(), move.to = (uint8_t)next();
        status = patience_play(&game, &move);
        assert(status == PATIENCE_OK ? patience_check(&game) == PATIENCE_OK : !memcmp(&game, &position, sizeof game));
    } else if (call == 1) {
        status = patience_legal_moves(&position, moves, capacity, &count);
    } else if (call == 2) {
        status = patience_difficulty(&position, &effort, &difficulty);
        assert(status != PATIENCE_OK || (0 <= difficulty && difficulty <= 1));
    } else if (call <= 4) {
        status = patience_solve(&position, &effort, moves, capacity, &count);
        /* A lone unseen card is worked out for the search, but can't be moved in the caller's position. */
        if (status == PATIENCE_OK && !memchr(position.piles, PATIENCE_UNSEEN, 190)) {
            play_all(&game, count);
            assert(is_won(&game));
        }
    } else if (call == 5) {
        status = patience_decide(&position, &effort);
    } else {
        ask_for_a_plan(&game, &effort, capacity);
        return 0;
    }
    assert(status != PATIENCE_FAULT && (is_possible || status < 0));
    assert(*patience_status_text(status));
    return 0;
}
