import java.io.PrintStream;

/*
 * Works out one week of pay and prints the slip.
 * All amounts are in cents, so that nothing is lost to rounding.
 */
public class Payroll
{
	static final int NORMAL_HOURS  = 40;      // overtime starts above this
	static final int OVERTIME_RATE = 150;     // per cent of the hourly wage
	static final int TAX_FREE      = 24000;   // a week
	static final int TAX_RATE      = 20;      // per cent of the rest

	private final String employeeName;
	private final int    hourlyWage;
	private final int[]  hoursByDay;

	public Payroll(String employeeName, int hourlyWage, int[] hoursByDay)
	{
		this.employeeName = employeeName;
		this.hourlyWage   = hourlyWage;
		this.hoursByDay   = hoursByDay;
	}

	int totalHours()
	{
		int total = 0;

		for (int day = 0; day < hoursByDay.length; day++)
		{
			total += hoursByDay[day];
		}

		return total;
	}

	int grossPay()
	{
		int normalHours   = Math.min(totalHours(), NORMAL_HOURS);
		int overtimeHours = totalHours() - normalHours;

		int normalPay     = normalHours   * hourlyWage;
		int overtimePay   = overtimeHours * hourlyWage * OVERTIME_RATE / 100;

		return normalPay + overtimePay;
	}

	int tax()
	{
		int taxable = grossPay() - TAX_FREE;

		if (taxable <= 0)
		{
			return 0;
		}

		return taxable * TAX_RATE / 100;
	}

	void printSlip(PrintStream printer)
	{
		printer.println("Pay slip for " + employeeName);

		printAmount(printer, "Gross pay", grossPay());
		printAmount(printer, "Tax",       tax());
		printAmount(printer, "Net pay",   grossPay() - tax());

		if (totalHours() > NORMAL_HOURS) {
			printer.println("Includes overtime.");
		}
	}

	private static void printAmount(PrintStream printer, String label, int cents)
	{
		printer.printf("%-10s %6d.%02d%n", label, cents / 100, cents % 100);
	}
}
