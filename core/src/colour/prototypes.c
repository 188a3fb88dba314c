/* k-means within each class finds where its colours lie. Generalised learning vector quantisation
 * (Sato and Yamada) then moves them until the borders between classes lie well. */
#include "colour/prototypes.h"

#include "base/numeric.h"

enum { TRAINING_STEPS = 600000 };
#define FIRST_RATE 0.1
/* The larger, the more that only samples near a border move it. */
#define SHARPNESS 3.0

typedef struct fitting {
    const hl_labelled_colour *samples;
    uint32_t sample_count;
    hl_labelled_colour *prototypes;
    uint32_t count;
} fitting;

typedef struct match {
    uint32_t index;
    double distance; /* squared */
} match;

/* The nearest prototype of the sample's own class, and of any other. */
typedef struct rivals {
    match own, other;
} rivals;

static rivals find_rivals(const fitting *fit, const hl_labelled_colour *sample) {
    rivals found = {{0, INFINITY}, {0, INFINITY}};
    for (uint32_t i = 0; i < fit->count; i++) {
        const hl_labelled_colour *prototype = &fit->prototypes[i];
        double distance = 0;
        for (int band = 0; band < 3; band++) {
            double gap = sample->rgb[band] - prototype->rgb[band];
            distance += gap * gap;
        }
        match *best = prototype->label == sample->label ? &found.own : &found.other;
        if (distance < best->distance) {
            *best = (match){i, distance};
        }
    }
    return found;
}

static void pull(hl_labelled_colour *prototype, const hl_labelled_colour *sample, double share) {
    for (int band = 0; band < 3; band++) {
        double *value = &prototype->rgb[band];
        *value = hl_clamp(*value + share * (sample->rgb[band] - *value), 0, 255);
    }
}

/* Shares go by the square root of a class's size, so that a narrow lane gets some. */
static void seed(fitting *fit, uint32_t most) {
    uint32_t sizes[HL_CLASS_COUNT] = {0};
    uint32_t shares[HL_CLASS_COUNT] = {0};
    for (uint32_t i = 0; i < fit->sample_count; i++) {
        sizes[fit->samples[i].label]++;
    }
    for (uint32_t given = 0; given < most; given++) {
        int neediest = 0;
        double greatest = 0;
        for (int label = 0; label < HL_CLASS_COUNT; label++) {
            double need = sqrt(sizes[label]) / (shares[label] + 1e-6);
            if (need > greatest) {
                greatest = need;
                neediest = label;
            }
        }
        shares[neediest]++;
    }
    for (uint32_t i = 0; i < fit->sample_count; i++) {
        const hl_labelled_colour *sample = &fit->samples[i];
        if (shares[sample->label] > 0 && find_rivals(fit, sample).own.distance > 0) {
            shares[sample->label]--;
            fit->prototypes[fit->count++] = *sample;
        }
    }
}

/* MacQueen's k-means, which keeps each prototype at the mean of the samples that it has won. */
static void cluster(fitting *fit) {
    uint32_t wins[HL_MAX_PALETTE] = {0};
    for (uint32_t i = 0; i < fit->sample_count; i++) {
        uint32_t nearest = find_rivals(fit, &fit->samples[i]).own.index;
        pull(&fit->prototypes[nearest], &fit->samples[i], 1.0 / ++wins[nearest]);
    }
}

/* Each takes the commonest label of the samples nearest to it, which outvotes mistakes in the
 * map. Those that no sample is nearest to go. */
static void vote(fitting *fit) {
    uint32_t votes[HL_MAX_PALETTE][HL_CLASS_COUNT] = {0};
    for (uint32_t i = 0; i < fit->sample_count; i++) {
        rivals near = find_rivals(fit, &fit->samples[i]);
        bool is_own =
            near.own.distance < near.other.distance ||
            (near.own.distance == near.other.distance && near.own.index < near.other.index);
        votes[is_own ? near.own.index : near.other.index][fit->samples[i].label]++;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fit->count; i++) {
        hl_labelled_colour prototype = fit->prototypes[i];
        for (int label = 0; label < HL_CLASS_COUNT; label++) {
            if (votes[i][label] > votes[i][prototype.label]) {
                prototype.label = (hl_class)label;
            }
        }
        if (votes[i][prototype.label] > 0) {
            fit->prototypes[kept++] = prototype;
        }
    }
    fit->count = kept;
}

static void train(fitting *fit) {
    for (uint32_t step = 0; step < TRAINING_STEPS; step++) {
        const hl_labelled_colour *sample = &fit->samples[step % fit->sample_count];
        rivals near = find_rivals(fit, sample);
        double total = near.own.distance + near.other.distance;
        if (total > 0 && total < INFINITY) {
            double margin = SHARPNESS * (near.own.distance - near.other.distance) / total;
            double spread = 1 + margin * margin;
            double rate = FIRST_RATE * (1 - (double)step / TRAINING_STEPS) / (spread * spread);
            pull(&fit->prototypes[near.own.index], sample, rate * near.other.distance / total);
            pull(&fit->prototypes[near.other.index], sample, -rate * near.own.distance / total);
        }
    }
}

uint32_t hl_fit_prototypes(const hl_labelled_colour *samples, uint32_t sample_count, uint32_t most,
                           hl_labelled_colour *prototypes) {
    if (sample_count == 0) {
        return 0;
    }
    fitting fit = {samples, sample_count, prototypes, 0};
    seed(&fit, most);
    cluster(&fit);
    train(&fit);
    for (uint32_t i = 0; i < fit.count; i++) {
        for (int band = 0; band < 3; band++) {
            prototypes[i].rgb[band] = floor(prototypes[i].rgb[band] + 0.5);
        }
    }
    vote(&fit);
    return fit.count;
}
