/* The least that car following can cost: the Intelligent Driver Model on one endless lane of like
 * cars, with no lane changes, ground or geometry. Takes the numbers of cars and of ticks, and
 * prints the time in ms and the mean speed. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 7 };
#define STEP_S 0.05
#define SPACING_M 60.0

static void step(size_t count, double *restrict at, double *restrict speed,
                 double *restrict accel) {
    at[count] = at[0] + SPACING_M * (double)count;
    speed[count] = speed[0];
    for (size_t i = 0; i < count; i++) {
        double wanted_m = 2 + speed[i] * (1.5 + (speed[i] - speed[i + 1]) * 0.35355339);
        double crowding = wanted_m / (at[i + 1] - at[i] - 5);
        double haste = speed[i] * (1 / 26.8);
        accel[i] = 1 - (haste * haste) * (haste * haste) - crowding * crowding;
    }
    for (size_t i = 0; i < count; i++) {
        at[i] += (speed[i] + accel[i] * (STEP_S / 2)) * STEP_S;
        speed[i] += accel[i] * STEP_S;
    }
}

int main(int argc, char **argv) {
    size_t count = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    double *at = count > 0 ? calloc(3 * (count + 1), sizeof *at) : NULL;
    if (!at) {
        return 2;
    }
    double *speed = at + count + 1;
    for (size_t i = 0; i < count; i++) {
        at[i] = SPACING_M * (double)i + (double)(i % 7);
        speed[i] = 20;
    }
    clock_t least = 0;
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        for (long tick = strtol(argv[2], NULL, 10); tick > 0; tick--) {
            step(count, at, speed, speed + count + 1);
        }
        clock_t taken = clock() - start;
        least = run == 0 || taken < least ? taken : least;
    }
    double mean_mps = 0;
    for (size_t i = 0; i < count; i++) {
        mean_mps += speed[i] / (double)count;
    }
    printf("%f %f\n", 1e3 * (double)least / CLOCKS_PER_SEC, mean_mps);
    free(at);
    return 0;
}
