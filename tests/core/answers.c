/* Prints the core's answers on many deals as a few numbers, which must be the same on every platform.
 *
 *     cc -O2 -Idist tests/core/answers.c dist/patience.c -lm -o answers && ./answers dist/weights 1000
 *
 * Each line also has how many of the deals are won by following the hints.
 */

#include <stdio.h>
#include <stdlib.h>

#include "patience.h"

static const patience_rules RULES[] = {{3, 0, 1}, {1, 0, 1}, {3, 3, 1}, {1, 1, 1}, {3, 0, 0}, {5, 2, 1}};
static unsigned char weights[1 << 21];
static patience_move moves[PATIENCE_MAX_MOVES];
static uint32_t digest;

static void note(uint32_t value) { digest = (digest ^ value) * 16777619u; }

/* Notes the moves, and plays them. */
static void follow(patience_position *position, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        note((uint32_t)(moves[i].card << 16 | moves[i].from << 8 | moves[i].to));
        if (patience_play(position, &moves[i]) != PATIENCE_OK) exit(1);
    }
}

static int is_won(const patience_position *at) {
    return at->foundations[0] + at->foundations[1] + at->foundations[2] + at->foundations[3] == 52;
}

int main(int argc, char **argv) {
    if (argc < 3) return fprintf(stderr, "usage: answers WEIGHTS_FOLDER DEALS [SETS_OF_RULES]\n"), 2;
    int deals = atoi(argv[2]), sets = argc > 3 ? atoi(argv[3]) : 6;
    for (int set = 0; set < sets && set < 6; set++) {
        const patience_rules *rules = &RULES[set];
        char path[1000];
        snprintf(path, sizeof path, "%s/%s", argv[1], patience_weights_name(rules));
        FILE *file = fopen(path, "rb");
        if (!file) return perror(path), 2;
        size_t size = fread(weights, 1, sizeof weights, file);
        fclose(file);

        long winnable = 0, won = 0, hinted_moves = 0;
        for (int number = 1; number <= deals; number++) {
            patience_position deal, game;
            patience_effort effort = {0, 0, 0};
            patience_status status;
            double difficulty = 0;
            int32_t count, length = 0;
            patience_deal(&deal, (uint64_t)number, rules);
            game = deal;
            status = patience_solve(&deal, &effort, moves, PATIENCE_MAX_MOVES, &count);
            follow(&game, count);
            if (status < 0 || is_won(&game) != (status == PATIENCE_OK)) return 1;
            winnable += status == PATIENCE_OK;
            note((uint32_t)effort.states);
            patience_difficulty(&deal, NULL, &difficulty);
            note((uint32_t)(difficulty * 1e9));

            game = deal;
            do {
                status = patience_advise(&game, 0, weights, size, &effort, moves, PATIENCE_MAX_MOVES, &count);
                if (status < 0) return fprintf(stderr, "deal %d: %s\n", number, patience_status_text(status)), 1;
                note((uint32_t)effort.states);
                follow(&game, count);
                length += count;
            } while (count);
            won += is_won(&game);
            hinted_moves += is_won(&game) * length;
        }
        printf("draw %d, passes %d, worry_back %d: %ld winnable, %ld won by hints in %ld moves, digest %08lx\n",
               (int)rules->draw, (int)rules->passes, (int)rules->worry_back, winnable, won, hinted_moves,
               (unsigned long)digest);
    }
    return 0;
}
