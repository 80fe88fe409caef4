cpdef enum Formula:
    RAW_FREQ, PMI, MI_LIKE, STUDENT_T, POISSON_STIRLING, DICE
    JACCARD, CHI_SQ, PHI_SQ, LIKELIHOOD_RATIO  # These need a contingency table.
