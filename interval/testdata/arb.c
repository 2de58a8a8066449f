/* Arb on the work of BenchmarkAgainstArb, in the format of Go's benchmarks.
 *
 *   cc -O2 -o arb interval/testdata/arb.c -lflint-arb -lflint -lgmp && ./arb
 *   go test -run '^$' -bench AgainstArb ./interval
 */
#include <arb.h>
#include <stdio.h>
#include <time.h>

enum { COUNT = 256 };

/* Repeats a call on every operand for a fifth of a CPU second, after one pass that is not timed. */
#define TIME(name, call)                                                      \
    do {                                                                      \
        for (int i = 0; i < COUNT; i++) call;                                 \
        long calls = 0;                                                       \
        clock_t start = clock(), spent;                                       \
        do {                                                                  \
            for (int pass = 0; pass < 16; pass++, calls += COUNT)             \
                for (int i = 0; i < COUNT; i++) call;                         \
        } while ((spent = clock() - start) < CLOCKS_PER_SEC / 5);             \
        printf("BenchmarkArb/%s/%ld\t%ld\t%.1f ns/op\n", name, prec, calls,   \
               1e9 * spent / CLOCKS_PER_SEC / calls);                         \
    } while (0)

int main(void) {
    const slong precs[] = {53, 128, 1024};
    arb_ptr x = _arb_vec_init(COUNT);
    arb_t z;
    arb_init(z);
    for (int p = 0; p < 3; p++) {
        slong prec = precs[p];
        for (int i = 0; i < COUNT; i++) {
            arb_set_si(x + i, 1 + (i + 1) * 1543 % 4027);
            arb_div_si(x + i, x + i, 1009, prec);
        }
        TIME("add", arb_add(z, x + i, x + (i + 1) % COUNT, prec));
        TIME("mul", arb_mul(z, x + i, x + (i + 1) % COUNT, prec));
        TIME("exp", arb_exp(z, x + i, prec));
        TIME("log", arb_log(z, x + i, prec));
        TIME("sin", arb_sin(z, x + i, prec));
    }
    arb_clear(z);
    _arb_vec_clear(x, COUNT);
    return 0;
}
