#pragma once

// docs/algorithms.md describes each, and says where it departs from its publication.
namespace caffeine::fca {

class Tester;

// These start from the results of a covering array.
void report_failing_tests(Tester& tester);
void csp(Tester& tester);
void classification_tree(Tester& tester);
void frog(Tester& tester);
void bayesflo(Tester& tester);
void locate_one_fault(Tester& tester);
void aifl(Tester& tester);
void iter_aifl(Tester& tester);
void ben(Tester& tester);
void idd(Tester& tester);
void fic(Tester& tester);
void fic_bs(Tester& tester);
void fic_mask(Tester& tester);
void ofot(Tester& tester);
void sofot(Tester& tester);
void trt(Tester& tester);
void ela(Tester& tester);
void ala(Tester& tester);
void ddmin(Tester& tester);
void probdd(Tester& tester);
void cdd(Tester& tester);
void go_bisect(Tester& tester);
void nopend(Tester& tester);
void inciident(Tester& tester);

// In place of a covering array.
void run_locating_array(Tester& tester);

// These start from nothing, or from the results that the tracer gave.
void cover_and_report(Tester& tester);
void fda_cit(Tester& tester);
void ict(Tester& tester);
void mixtgte(Tester& tester);

}  // namespace caffeine::fca
