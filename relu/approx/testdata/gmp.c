/* GMP's mpq on the work of BenchmarkEvalSquare, in the format of Go's benchmarks.
 *
 *   cc -O2 -o gmp relu/approx/testdata/gmp.c -lgmp && ./gmp
 *   go test -run '^$' -bench EvalSquare ./relu/approx
 */
#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct { int rows; mpq_t weight[5][5], bias[5]; } layer;

/* Sets q to p·2^-shift. */
static void dyadic(mpq_t q, long p, int shift) {
    mpq_set_si(q, p, 1);
    mpq_div_2exp(q, q, shift);
}

/* Sets a row to sign·Hₖ, from the five units of step k. */
static void sum_row(mpq_t *row, int k, int sign) {
    const long hat[] = {2, -4, 2};
    for (int j = 0; j < 3; j++) dyadic(row[j], -sign * hat[j], 2 * k);
    dyadic(row[3], sign, 0);
    dyadic(row[4], -sign, 0);
}

/* Returns the n + 2 layers of the square network. */
static layer *square(int n) {
    layer *net = calloc(n + 2, sizeof *net);
    for (int k = 0; k < n + 2; k++) {
        layer *l = net + k;
        l->rows = k == 0 ? 2 : k <= n ? 5 : 1;
        for (int i = 0; i < 5; i++) {
            mpq_init(l->bias[i]);
            for (int j = 0; j < 5; j++) mpq_init(l->weight[i][j]);
        }
        for (int i = 0; i < l->rows; i++) {
            if (k == 0) dyadic(l->weight[i][0], 1 - 2 * i, 0);
            else if (k == n + 1) sum_row(l->weight[i], n, 1);
            else if (k == 1) for (int j = 0; j < 2; j++) dyadic(l->weight[i][j], i == 4 ? -1 : 1, 0);
            else if (i < 3) for (int j = 0; j < 3; j++) dyadic(l->weight[i][j], j == 1 ? -4 : 2, 0);
            else sum_row(l->weight[i], k - 1, 7 - 2 * i);
            if (l->rows == 5 && i < 3) dyadic(l->bias[i], -i, 1);
        }
    }
    return net;
}

static mpq_t value[2][5], term;

/* Evaluates the network, and skips every product with a zero factor. */
static mpq_ptr eval(layer *net, int n, mpq_t x) {
    mpq_set(value[0][0], x);
    for (int k = 0, cols = 1; k < n + 2; cols = net[k++].rows) {
        mpq_t *in = value[k % 2], *out = value[(k + 1) % 2];
        for (int i = 0; i < net[k].rows; i++) {
            mpq_set(out[i], net[k].bias[i]);
            for (int j = 0; j < cols; j++) {
                if (!mpq_sgn(net[k].weight[i][j]) || !mpq_sgn(in[j])) continue;
                mpq_mul(term, net[k].weight[i][j], in[j]);
                mpq_add(out[i], out[i], term);
            }
            if (k <= n && mpq_sgn(out[i]) < 0) mpq_set_ui(out[i], 0, 1);
        }
    }
    return value[n % 2][0];
}

int main(void) {
    const char *names[] = {"three-eighths", "long-dyadic", "one-third"};
    mpq_t x, gap, bound;
    mpq_inits(x, gap, bound, term, NULL);
    for (int i = 0; i < 10; i++) mpq_init(value[i / 5][i % 5]);
    for (int n = 20; n <= 1000; n += 980) {
        layer *net = square(n);
        for (int p = 0; p < 3; p++) {
            mpq_set_ui(x, p ? 1 : 3, p ? 3 : 8);
            if (p == 1) { /* (2⌊2ⁿ·5/7⌋ + 1)/2ⁿ⁺¹ */
                mpq_set_ui(x, 5, 1);
                mpz_mul_2exp(mpq_numref(x), mpq_numref(x), n + 1);
                mpz_fdiv_q_ui(mpq_numref(x), mpq_numref(x), 7);
                mpz_setbit(mpq_numref(x), 0);
                mpq_div_2exp(x, x, n + 1);
            }
            mpq_mul(gap, x, x);
            mpq_sub(gap, eval(net, n, x), gap);
            dyadic(bound, 1, 2 * n + 2);
            if (mpq_sgn(gap) < 0 || mpq_cmp(gap, bound) > 0) return 1; /* not the square network */
            long calls = 0;
            clock_t start = clock(), spent;
            do for (int i = 0; i < 16; i++, calls++) eval(net, n, x);
            while ((spent = clock() - start) < CLOCKS_PER_SEC / 5);
            printf("BenchmarkGMP/n=%d/x=%s\t%ld\t%.0f ns/op\n", n, names[p], calls, 1e9 * spent / CLOCKS_PER_SEC / calls);
        }
    }
}
