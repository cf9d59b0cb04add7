// Wine 8 lacks this library, without which no Go program starts.
unsigned char SystemFunction036(void *buffer, unsigned long size); // RtlGenRandom, in advapi32

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) { return SystemFunction036(buffer, size); }
